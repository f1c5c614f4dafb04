package dev.linewise;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * How to read a file: values for the {@link Option}s. Immutable; every {@code with} method checks
 * its value, throws {@link UsageException} if it is wrong, and returns a copy.
 */
@SuppressWarnings("EnumOrdinal") // an index within one process
public final class ReadOptions {
  /** The charset under which bytes pass through unchecked, as in Hadoop's TextInputFormat. */
  public static final String RAW_CHARSET = "raw";

  private static final String FIELD_PREFIX = "field.";
  private static final Option[] OPTIONS = Option.values();
  private static final ReadOptions DEFAULTS = new ReadOptions(new TreeMap<>());

  private final SortedMap<String, String> values;

  /** Each option's {@link #text}, since readers ask for every file and batch. */
  private final @Nullable String[] texts = new @Nullable String[OPTIONS.length];

  private ReadOptions(SortedMap<String, String> values) {
    this.values = Collections.unmodifiableSortedMap(values);
    for (Option option : OPTIONS) {
      String value = values.getOrDefault(option.key(), option.defaultValue());
      texts[option.ordinal()] = value == null ? null : OptionValues.resolved(option, value);
    }
  }

  /** Nothing set: each file's suffix decides its format. */
  public static ReadOptions defaults() {
    return DEFAULTS;
  }

  /** Options by their keys, such as {@code skip-lines} or {@code field.city}. */
  public static ReadOptions of(Map<String, String> settings) {
    ReadOptions options = DEFAULTS;
    for (Map.Entry<String, String> setting : settings.entrySet()) {
      options = options.with(setting.getKey(), setting.getValue());
    }
    return options;
  }

  public static ReadOptions lines() {
    return DEFAULTS.with(Option.FORMAT, "lines");
  }

  public static ReadOptions kv() {
    return DEFAULTS.with(Option.FORMAT, "kv");
  }

  public static ReadOptions csv() {
    return DEFAULTS.with(Option.FORMAT, "csv");
  }

  public static ReadOptions tsv() {
    return DEFAULTS.with(Option.FORMAT, "tsv");
  }

  public static ReadOptions jsonl() {
    return DEFAULTS.with(Option.FORMAT, "jsonl");
  }

  /** One JSON document, whose records are the elements of an array; see {@code records}. */
  public static ReadOptions json() {
    return DEFAULTS.with(Option.FORMAT, "json");
  }

  /** Columns of fixed widths, each written as {@code name:width}. */
  public static ReadOptions fixedWidth(String... columns) {
    return DEFAULTS
        .with(Option.FORMAT, "fixed-width")
        .with(Option.WIDTHS, String.join(",", columns));
  }

  /** A web server's log, in the Common or the Combined format. */
  public static ReadOptions accessLog() {
    return DEFAULTS.with(Option.FORMAT, "access-log");
  }

  public static ReadOptions syslog() {
    return DEFAULTS.with(Option.FORMAT, "syslog");
  }

  /** XML whose records are the outermost elements with one of these names. */
  public static ReadOptions xml(String... tags) {
    return DEFAULTS.with(Option.FORMAT, "xml").with(Option.TAG, String.join(",", tags));
  }

  /** XML-like text whose records run from one of these start tags to its end tag. */
  public static ReadOptions pseudoXml(String... tags) {
    return xml(tags).with(Option.FORMAT, "pseudo-xml");
  }

  /** Records of several lines; also set {@code start}, {@code lines-per-record} or a separator. */
  public static ReadOptions multiline() {
    return DEFAULTS.with(Option.FORMAT, "multiline");
  }

  /** Sets an option to a value written as on the command line. */
  public ReadOptions with(Option option, String value) {
    return put(option.key(), OptionValues.checked(option, value));
  }

  /** Sets an option by its key. */
  public ReadOptions with(String key, String value) {
    return key.startsWith(FIELD_PREFIX) ? put(key, value) : with(Option.named(key), value);
  }

  /** Says where the field {@code name} is found in these files, so that formats share a schema. */
  public ReadOptions withField(String name, String source) {
    return put(FIELD_PREFIX + name, source);
  }

  /** Sets the delimiter to exactly this text. */
  public ReadOptions withDelimiter(String delimiter) {
    return with(Option.DELIMITER, OptionValues.escaped(delimiter));
  }

  /** Sets the text between multi-line records to exactly this. */
  public ReadOptions withSeparator(String separator) {
    return with(Option.SEPARATOR, OptionValues.escaped(separator));
  }

  public ReadOptions withHeader(boolean header) {
    return with(Option.HEADER, Boolean.toString(header));
  }

  /** These options, and those of {@code fallback} that these leave unset. */
  public ReadOptions orElse(ReadOptions fallback) {
    SortedMap<String, String> merged = new TreeMap<>(fallback.values);
    merged.putAll(values);
    return new ReadOptions(merged);
  }

  /** What is set, by key, in the form that {@link #of} takes. */
  public Map<String, String> toMap() {
    return values;
  }

  public boolean isSet(Option option) {
    return values.containsKey(option.key());
  }

  /** The value with its escapes resolved, else the default; null if there is neither. */
  public @Nullable String text(Option option) {
    return texts[option.ordinal()];
  }

  /** Whether the value, or else the default, is this one. */
  public boolean is(Option option, String value) {
    return value.equals(text(option));
  }

  /** Whether a boolean is true, as set or by default. */
  public boolean isTrue(Option option) {
    return is(option, "true");
  }

  /**
   * Whether the charset is {@link #RAW_CHARSET}, so that bytes are neither converted nor checked.
   */
  public boolean hasRawCharset() {
    return is(Option.CHARSET, RAW_CHARSET);
  }

  /** A choice as the constant of that name, such as {@code SKIP} for {@code skip}. */
  public <E extends Enum<E>> E choice(Option option, E[] constants) {
    for (E constant : constants) {
      if (constant.name().equalsIgnoreCase(text(option))) {
        return constant;
      }
    }
    throw new IllegalArgumentException(option.key() + " has no such constants");
  }

  /** The value of a count or a size; 0 if it has no default and is not set. */
  public long number(Option option) {
    String value = text(option);
    return value == null ? 0 : Long.parseLong(value);
  }

  /** The items of a list, without spaces around them; empty if it is not set. */
  public List<String> list(Option option) {
    String value = text(option);
    List<String> items = new ArrayList<>();
    if (value != null) {
      for (String item : value.split(",", -1)) {
        items.add(item.strip());
      }
    }
    return items;
  }

  /** Where the field {@code name} is found: what {@link #withField} said, else the name itself. */
  public String sourceOf(String name) {
    return values.getOrDefault(FIELD_PREFIX + name, name);
  }

  /** The names given to {@link #withField}, sorted. */
  public List<String> mappedFields() {
    List<String> names = new ArrayList<>();
    for (String key : values.keySet()) {
      if (key.startsWith(FIELD_PREFIX)) {
        names.add(key.substring(FIELD_PREFIX.length()));
      }
    }
    return names;
  }

  private ReadOptions put(String key, String value) {
    SortedMap<String, String> copy = new TreeMap<>(values);
    copy.put(key, value);
    return new ReadOptions(copy);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return this == other || (other instanceof ReadOptions options && values.equals(options.values));
  }

  @Override
  public int hashCode() {
    return values.hashCode();
  }

  @Override
  public String toString() {
    return values.toString();
  }
}
