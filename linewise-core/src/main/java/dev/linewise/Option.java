package dev.linewise;

import dev.linewise.internal.problem.OptionHints;
import dev.linewise.internal.problem.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The one table of options. Command-line flags, Hadoop keys and Spark options derive from it. */
public enum Option {
  FORMAT(
      Type.TEXT,
      null,
      "by suffix",
      "One of lines, kv, csv, tsv, jsonl, json, xml, pseudo-xml, multiline, fixed-width, access-log, syslog."),
  LINE_END(
      List.of("any", "lf"),
      "any: LF, CRLF or a lone CR ends a line, as in Hadoop. lf: a lone CR is text, as in sed."),
  CHARSET(
      Type.CHARSET,
      null,
      "the XML declaration, else UTF-8",
      "The charset of files without a byte order mark. raw passes bytes through unchecked."),
  SKIP_LINES(
      Type.COUNT,
      "0",
      "the titles above a table",
      "Lines left out at the top of each file, before the header."),
  SKIP_FOOTER(Type.COUNT, "0", "Lines left out at the bottom of each file."),
  COMMENT(Type.ESCAPED, null, "Lines that start with this are left out."),
  SKIP_BLANK(
      Type.BOOLEAN,
      null,
      "true; false for lines and multiline",
      "Leaves out lines of only spaces, and rows of only empty cells."),
  HEADER(
      Type.BOOLEAN,
      "true",
      "true, unless the first row looks like data",
      "The first row of a csv or tsv file names its columns."),
  COLUMNS(Type.LIST, null, "Names for the columns, in place of the header's or c1, c2."),
  SHORT_ROWS(
      List.of("fail", "pad"),
      "fail: a row with too few cells is bad. pad: its absent cells are missing."),
  VERBATIM(
      Type.BOOLEAN,
      "false",
      "Turns off all that is inferred from how a table or JSON looks, and makes a JSON field one exact key."),
  TOTALS(
      List.of("fail", "skip", "keep"),
      "Whether a table's last row of totals is bad, is left out, or is data."),
  MISSING(Type.LIST, null, "Values that mean missing, such as NA,-"),
  DELIMITER(
      Type.ESCAPED,
      null,
      "csv: the one of , ; tab | that fits; tsv and kv: tab",
      "What separates cells: any text, tab, or whitespace for runs of it."),
  QUOTE(Type.CHARACTER, "\"", "The quote around a cell; none turns quoting off."),
  ESCAPE(
      Type.CHARACTER,
      null,
      "a doubled quote",
      "What escapes a quote inside a quoted cell. With quote=none, \\ reads a database dump."),
  LOOSE_QUOTES(
      Type.BOOLEAN, "false", "A quote closes a cell only before a delimiter or a line end."),
  DECIMAL(
      Type.CHOICE,
      ".",
      "in a table, what each column shows; else .",
      "The decimal mark. The other mark, a space or an apostrophe may group digits in threes.",
      List.of(".", ",")),
  UNIT(Type.TEXT, null, "A unit to drop before or after a number, such as $ or %."),
  ACCOUNTING(Type.BOOLEAN, "false", "(12.50) and 12.50- are negative numbers."),
  DATE_FORMAT(Type.TEXT, null, "ISO 8601", "The java.time pattern of dates, such as dd.MM.yyyy."),
  TIMESTAMP_FORMAT(
      Type.TEXT,
      null,
      "ISO 8601",
      "The java.time pattern of timestamps, or epoch-seconds or epoch-millis."),
  TIME_ZONE(
      Type.TEXT,
      null,
      "none; times compare as written",
      "The zone of times that name none, and of time buckets, such as Europe/Oslo or +01:00."),
  AS_OF(
      Type.TEXT,
      null,
      "the day of the file's last change",
      "Stamps without a year fall in the twelve months that end a day after this date."),
  WIDTHS(Type.LIST, null, "fixed-width: each column's name and width, as in id:4,name:10."),
  WIDTH_UNIT(
      List.of("characters", "bytes"),
      "fixed-width: whether widths count characters, or bytes of the file's charset."),
  RECORDS(Type.TEXT, null, "json: the path of the array whose elements are the records."),
  NON_FINITE(Type.BOOLEAN, "false", "JSON may hold NaN, Infinity and -Infinity."),
  TAG(Type.LIST, null, "xml and pseudo-xml: the elements that are records."),
  START(Type.REGEX, null, "multiline: a record starts at each line in which this is found."),
  LINES_PER_RECORD(Type.POSITIVE, null, "multiline: a record is this many lines."),
  SEPARATOR(Type.ESCAPED, null, "multiline: the text between records."),
  PATTERN(Type.REGEX, null, "lines and multiline: its named groups are the record's fields."),
  EXPLODE(Type.TEXT, null, "JSON and XML: a row for each value of this path."),
  CONTRACT(
      Type.TEXT,
      null,
      "A Table Schema or Data Package with the fields' types and rules: its path, or its JSON."),
  WHERE(
      Type.TEXT,
      null,
      "Keeps the rows that meet conditions, such as status >= 500 and path ~ ^/api."),
  GREP(Type.REGEX, null, "Keeps the records in whose text this is found."),
  ON_ERROR(
      List.of("fail", "skip", "keep"),
      "fail: stop at a bad record. skip: leave it out, and count it. keep: make it a row with"
          + " _error."),
  REJECTS(Type.TEXT, null, "Where skipped records are listed."),
  MAX_RECORD_SIZE(Type.SIZE, "64m", "A longer record is an error; at most 512m."),
  SPLIT_SIZE(Type.SIZE, null, "the engine's", "Bytes per task. Any size gives the same result."),
  INDEX_DIR(Type.TEXT, null, "beside the data", "The folder where indexes are kept."),
  PLAN(
      List.of("threads", "job"),
      "Hadoop only. threads: plan in the client. job: plan with a MapReduce job of its own.");

  /** The kind of value that an option takes. */
  public enum Type {
    TEXT,
    /** Text with backslash escapes, such as {@code \t}, {@code \x01} and {@code \001}. */
    ESCAPED,
    /** One ASCII character, or {@code none}. */
    CHARACTER,
    BOOLEAN,
    /** A whole number from 0. */
    COUNT,
    /** A whole number from 1. */
    POSITIVE,
    /** Bytes, perhaps ending in k, m or g. */
    SIZE,
    /** Values with commas between. */
    LIST,
    CHOICE,
    REGEX,
    CHARSET
  }

  private final Type type;
  private final @Nullable String defaultValue;
  private final String defaultHelp;
  private final String help;
  private final String key = name().toLowerCase(Locale.ROOT).replace('_', '-');

  @SuppressWarnings("ImmutableEnumChecker") // always a List.of
  private final List<String> choices;

  Option(List<String> choices, String help) {
    this(Type.CHOICE, choices.get(0), choices.get(0), help, choices);
  }

  Option(Type type, @Nullable String defaultValue, String help) {
    this(type, defaultValue, defaultValue == null ? "" : defaultValue, help);
  }

  Option(Type type, @Nullable String defaultValue, String defaultHelp, String help) {
    this(type, defaultValue, defaultHelp, help, List.of());
  }

  Option(
      Type type,
      @Nullable String defaultValue,
      String defaultHelp,
      String help,
      List<String> choices) {
    this.type = type;
    this.defaultValue = defaultValue;
    this.defaultHelp = defaultHelp;
    this.help = help;
    this.choices = choices;
  }

  /**
   * The option with this key.
   *
   * @throws UsageException if there is no such option
   */
  public static Option named(String key) {
    List<String> keys = new ArrayList<>();
    for (Option option : values()) {
      if (option.key.equals(key)) {
        return option;
      }
      keys.add(option.key);
    }
    throw new UsageException(
        "unknown option " + Texts.quoted(key) + "; " + OptionHints.advice(key, "", keys));
  }

  /** The name that users write, such as {@code skip-lines}. */
  public String key() {
    return key;
  }

  public Type type() {
    return type;
  }

  /** The values of a {@link Type#CHOICE} option, its default first; empty for other types. */
  public List<String> choices() {
    return choices;
  }

  /** The default, in words; empty if there is none. */
  public String defaultHelp() {
    return defaultHelp;
  }

  public String help() {
    return help;
  }

  @Nullable String defaultValue() {
    return defaultValue;
  }
}
