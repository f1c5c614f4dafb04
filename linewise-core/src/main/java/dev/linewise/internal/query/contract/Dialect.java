package dev.linewise.internal.query.contract;

import dev.linewise.Option;
import dev.linewise.ReadOptions;
import dev.linewise.UsageException;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns what a resource of a Data Package says of its files' form into options. */
final class Dialect {
  private static final Map<String, Option> TEXTS =
      Map.of(
          "quoteChar",
          Option.QUOTE,
          "escapeChar",
          Option.ESCAPE,
          "commentChar",
          Option.COMMENT,
          "nullSequence",
          Option.MISSING,
          "property",
          Option.RECORDS);
  private static final Set<String> FORMATS = Set.of("csv", "tsv", "json", "jsonl");

  private ReadOptions options = ReadOptions.defaults();

  private Dialect() {}

  static ReadOptions options(JsonValue resource, @Nullable JsonValue dialect) {
    Dialect all = new Dialect();
    JsonValue format = resource.get("format");
    // Publishers call any table csv, so a file's own suffix knows better.
    boolean suffixed =
        DataPackage.pathsOf(resource).stream()
            .anyMatch(path -> path.matches("(?i).*\\.(csv|tsv|jsonl?|ndjson)(\\.\\w+)?"));
    if (format != null
        && !suffixed
        && FORMATS.contains(format.asString().toLowerCase(Locale.ROOT))) {
      all.set(Option.FORMAT, format, format.text());
    }
    JsonValue encoding = resource.get("encoding");
    if (encoding != null) {
      // These are Python's spellings.
      all.set(
          Option.CHARSET,
          encoding,
          encoding.asString().replaceFirst("(?i)[-_]sig$|(?<=^latin)-", ""));
    }
    if (dialect != null) {
      all.read(dialect);
    }
    return all.options;
  }

  private void read(JsonValue dialect) {
    for (String key : dialect.members().keySet()) {
      JsonValue value = dialect.get(key);
      if (value == null) {
        continue;
      }
      switch (key) {
        case "csv", "json" -> read(value);
        case "header" -> options = options.withHeader(dialect.flag(key, true));
        case "delimiter" -> {
          // A delimiter that is left to the file may have spaces after it.
          if (!dialect.flag("skipInitialSpace", false) || !value.asString().matches("[,;|]")) {
            set(Option.DELIMITER, value, value.asString().replace("\\", "\\\\"));
          }
        }
        case "headerRows" -> {
          refuseUnless(value.elements().size() == 1, value);
          set(Option.SKIP_LINES, value, Integer.toString(value.elements().get(0).asCount() - 1));
        }
        case "commentRows" -> refuseUnless(value.elements().isEmpty(), value);
        case "itemType" -> refuseUnless(value.asString().equals("object"), value);
        default -> {
          Option option = TEXTS.get(key);
          if (option != null && !value.asString().isEmpty()) {
            set(option, value, value.text());
          }
        }
      }
    }
  }

  private void set(Option option, JsonValue place, String value) {
    try {
      // A quote that is set would end the doubt about one that is left open.
      options =
          option == Option.QUOTE && options.is(option, value)
              ? options
              : options.with(option, value);
    } catch (UsageException e) {
      throw place.refusal("cannot be followed: " + e.getMessage());
    }
  }

  private static void refuseUnless(boolean followed, JsonValue value) {
    if (!followed) {
      throw value.refusal("is a layout that Linewise does not read");
    }
  }
}
