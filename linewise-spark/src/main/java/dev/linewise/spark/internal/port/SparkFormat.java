package dev.linewise.spark.internal.port;

import dev.linewise.DataException;
import dev.linewise.Option;
import dev.linewise.ReadOptions;
import dev.linewise.UsageException;
import dev.linewise.internal.column.time.EpochTimes;
import dev.linewise.internal.column.time.TimeNotation;
import dev.linewise.internal.column.value.ConversionPolicy;
import dev.linewise.internal.problem.Texts;
import dev.linewise.internal.query.input.InputFile;
import dev.linewise.spark.internal.files.FileOptions;
import dev.linewise.spark.internal.value.Types;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.TimestampNTZType;
import org.apache.spark.sql.types.TimestampType;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/**
 * One of Spark's readers under a job's options, in terms of Linewise.
 *
 * <p>Linewise finds the records, and converts those whose values are surely the ones that Spark
 * would give. Every other record goes to Spark's own parser. So lenient spellings, rare options and
 * half-read bad records come out as in Spark, and only they are as slow.
 */
public abstract sealed class SparkFormat implements Serializable
    permits SparkCsv, SparkJson, SparkXml, SparkText {
  private static final long serialVersionUID = 1;

  /** Linewise's own options that keep their meaning here. */
  private static final List<Option> OWN =
      List.of(
          Option.SPLIT_SIZE,
          Option.INDEX_DIR,
          Option.MAX_RECORD_SIZE,
          Option.SKIP_LINES,
          Option.SKIP_FOOTER,
          Option.RECORDS);

  /** The options that every parser takes. */
  static final String PARSING =
      "mode columnNameOfCorruptRecord multiLine lineSep encoding charset locale dateFormat"
          + " timestampFormat timestampNTZFormat timeFormat enableDateTimeParsingFallback";

  /**
   * The options of Spark's writers. Its readers pass over them, as over the options of other
   * formats.
   */
  private static final String WRITING =
      " compression codec sortKeys quoteAll escapeQuotes ignoreNullFields pretty writeNonAsciiCharacterAsCodePoint"
          + " rootTag declaration arrayElementName indent validateName extension mergeSchema ";

  /** What a job says to do with a record that Spark's parser cannot read. */
  public enum Mode {
    PERMISSIVE,
    DROPMALFORMED,
    FAILFAST
  }

  /** Spark's parser for one record at a time. */
  public interface Parser {
    /** The record's rows, each void after the next. Throws Spark's {@code BadRecordException}. */
    scala.collection.Iterable<InternalRow> parse(UTF8String record);
  }

  final PortOptions options;
  private final String name;
  private final String corruptColumn;
  private final boolean legacyTimes;
  private final boolean localTimes;
  final boolean caseSensitive;

  SparkFormat(String name, Map<String, String> given, SQLConf conf) {
    this.name = name;
    SortedMap<String, String> values = new TreeMap<>();
    given.forEach((key, value) -> values.put(known(key), value));
    values.putIfAbsent("timezone", conf.sessionLocalTimeZone());
    options = new PortOptions(values);
    corruptColumn = options.text("columnNameOfCorruptRecord", conf.columnNameOfCorruptRecord());
    legacyTimes =
        conf.getConfString("spark.sql.legacy.timeParserPolicy").equalsIgnoreCase("legacy");
    caseSensitive = conf.caseSensitiveAnalysis();
    localTimes = conf.timestampType() instanceof TimestampNTZType;
  }

  /**
   * The format that Spark calls {@code name}.
   *
   * @throws UsageException if an option is unknown or cannot be followed
   */
  public static SparkFormat of(String name, Map<String, String> options, SQLConf conf) {
    SparkFormat format =
        switch (name) {
          case "csv" -> new SparkCsv(options, conf);
          case "json" -> new SparkJson(options, conf);
          case "xml" -> new SparkXml(options, conf);
          default -> new SparkText(options, conf);
        };
    format.mode();
    format.readOptions(new StructType());
    return format;
  }

  /** Linewise's options for files that hold these columns; none while they are being inferred. */
  public final ReadOptions readOptions(StructType data) {
    ReadOptions own = ReadOptions.defaults();
    for (Option option : OWN) {
      String value = options.text(option.key());
      own = value == null ? own : own.with(option, value);
    }
    return translate(own, withoutCorruptColumn(data));
  }

  abstract ReadOptions translate(ReadOptions own, StructType data);

  /** The name by which Linewise finds a column of the data. */
  abstract String source(StructType data, String column);

  /** Whether the columns are rather taken as the members of the record, as one struct. */
  boolean readsWholeRecords() {
    return false;
  }

  /** Whether all files have the same columns, so that nothing is inferred. */
  public boolean hasFixedColumns() {
    return false;
  }

  /** Which texts Linewise converts itself, and how. */
  public abstract ConversionPolicy conversion();

  /** The columns of files that were given no schema. */
  public abstract StructType infer(Sample sample);

  /** Null if this Spark has none. */
  abstract @Nullable Parser parser(PortedQuery query);

  boolean hasParser() {
    return true;
  }

  /** Why Spark would end a record elsewhere than Linewise did; null if it would not. */
  @Nullable String misframing(UTF8String record) {
    return null;
  }

  /** Throws {@link DataException} if a file cannot be read under these columns. */
  public void check(InputFile file, StructType data) {}

  /**
   * Whether core, comparing a cell as written with this value, keeps every row that Spark would.
   */
  boolean compares(Object value, boolean ordered) {
    return false;
  }

  /** What else to do about a bad record than to correct it or set a mode; empty if nothing. */
  public String advice() {
    return "";
  }

  /** Whether Linewise's conversions can stand for Spark's in these columns. */
  public boolean converts(StructType columns) {
    try {
      // Spark puts a stamp without a year in 1970, and has no names for epoch stamps.
      String stamps = options.text("timestampFormat", "");
      if (TimeNotation.lacksYears(withTimeFormats(ReadOptions.defaults()))
          || EpochTimes.named(stamps) != null) {
        return false;
      }
      Arrays.stream(columns.fields()).forEach(Types::toCore);
    } catch (UsageException e) {
      return false;
    }
    boolean timed =
        columns.existsRecursively(
            type -> type instanceof DateType || type instanceof TimestampType);
    boolean local = columns.existsRecursively(TimestampNTZType.class::isInstance);
    return !options.differs("locale", "en-US")
        && !(local && options.has("timestampFormat", "timestampNTZFormat"))
        && !(legacyTimes
            && (options.has("dateFormat", "timestampFormat") || (timed && hasParser())));
  }

  /** Null if the job sets none. As in Spark, its letter case is free. */
  public final @Nullable Mode mode() {
    try {
      return options.has("mode")
          ? Mode.valueOf(options.text("mode", "").toUpperCase(Locale.ROOT))
          : null;
    } catch (IllegalArgumentException e) {
      throw options.refusal("mode", "PERMISSIVE, DROPMALFORMED or FAILFAST");
    }
  }

  public final String corruptColumn() {
    return corruptColumn;
  }

  public final boolean namesCorruptColumn() {
    return options.has("columnNameOfCorruptRecord");
  }

  /** In its place among inferred columns, which are sorted. */
  final StructType withCorruptColumn(StructType inferred) {
    return new StructType(
        Arrays.stream(
                withoutCorruptColumn(inferred).add(corruptColumn, DataTypes.StringType).fields())
            .sorted(Comparator.comparing(StructField::name))
            .toArray(StructField[]::new));
  }

  public final StructType withoutCorruptColumn(StructType columns) {
    return new StructType(
        Arrays.stream(columns.fields())
            .filter(column -> !column.name().equals(corruptColumn))
            .toArray(StructField[]::new));
  }

  /** Spark's options for records that have been found and turned into UTF-8. */
  final PortOptions ofRecords() {
    SortedMap<String, String> values = new TreeMap<>(options.values());
    values
        .keySet()
        .removeAll(List.of("multiline", "encoding", "charset", "linesep", "samplingratio"));
    // A bad record is reported by the query, which knows its line.
    return new PortOptions(values)
        .with("mode", mode() == Mode.DROPMALFORMED ? "DROPMALFORMED" : "PERMISSIVE");
  }

  /** Whether Spark would infer dates and timestamps as it does by default. */
  final boolean infersAsUsual() {
    return !localTimes
        && !(legacyTimes && hasParser())
        && options.flag("preferDate", true)
        && !options.has("timestampNTZFormat");
  }

  final String zone() {
    return options.text("timeZone", "");
  }

  /** With what CSV, JSON and XML have in common. Bad records stay rows, for Spark's parser. */
  final ReadOptions parsing(ReadOptions own, String format) {
    ReadOptions read =
        own.with(Option.FORMAT, format).with(Option.ON_ERROR, "keep").with(Option.DECIMAL, ".");
    String encoding = options.text(options.has("encoding") ? "encoding" : "charset");
    read = encoding == null ? read : read.with(Option.CHARSET, encoding);
    read =
        switch (options.text("lineSep", "\r\n")) {
          case "\n" -> read.with(Option.LINE_END, "lf");
          case "\r\n", "\r" -> read;
          default -> throw options.refusal("lineSep", "a line end, or use Spark's own " + name);
        };
    return converts(new StructType()) ? withTimeFormats(read) : read;
  }

  private ReadOptions withTimeFormats(ReadOptions read) {
    String date = options.text("dateFormat");
    String timestamp = options.text("timestampFormat");
    ReadOptions dated = date == null ? read : read.with(Option.DATE_FORMAT, date);
    return timestamp == null ? dated : dated.with(Option.TIMESTAMP_FORMAT, timestamp);
  }

  /** Spark passes over a mistyped option, and so reads a file otherwise than the job meant. */
  private String known(String key) {
    List<String> names = new ArrayList<>(FileOptions.NAMES);
    OWN.forEach(option -> names.add(option.key()));
    names.remove("infer-schema");
    names.addAll(
        List.of(
            (PARSING
                    + WRITING
                    + SparkCsv.OPTIONS
                    + SparkJson.OPTIONS
                    + SparkXml.OPTIONS
                    + "wholetext")
                .split(" ")));
    if (names.stream().noneMatch(key::equalsIgnoreCase)) {
      String near = Texts.nearMiss(key, names);
      throw new UsageException(
          "linewise-"
              + name
              + " does not follow the option "
              + Texts.quoted(key)
              + "; "
              + (near != null
                  ? "did you mean " + near + "?"
                  : "leave it out, or use Spark's own " + name));
    }
    return key.toLowerCase(Locale.ROOT);
  }

  @Override
  public final boolean equals(@Nullable Object other) {
    return other instanceof SparkFormat format
        && name.equals(format.name)
        && options.equals(format.options);
  }

  @Override
  public final int hashCode() {
    return options.hashCode();
  }

  @Override
  public final String toString() {
    return name;
  }
}
