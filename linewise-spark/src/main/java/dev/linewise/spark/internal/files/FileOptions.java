package dev.linewise.spark.internal.files;

import static java.util.Objects.requireNonNullElse;

import dev.linewise.UsageException;
import dev.linewise.internal.problem.Texts;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.SortedMap;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.util.DateTimeUtils;
import org.jspecify.annotations.Nullable;

/**
 * The options that all of Spark's file sources have.
 *
 * @param values by their keys in lower case
 */
public record FileOptions(SortedMap<String, String> values) {
  public static final List<String> NAMES =
      List.of(
          "basePath",
          "pathGlobFilter",
          "recursiveFileLookup",
          "modifiedAfter",
          "modifiedBefore",
          "ignoreMissingFiles",
          "ignoreCorruptFiles",
          "ignoreInvalidPartitionPaths",
          "ignoredPathSegmentRegex",
          "timeZone",
          "infer-schema",
          "samplingRatio",
          "maxFilesPerTrigger",
          "maxBytesPerTrigger",
          "maxFileAge",
          "latestFirst",
          "ignoreChanges",
          "cleanSource",
          "sourceArchiveDir",
          "fileNameOnly",
          "maxCachedFiles",
          "discardCachedInputRatio");

  public static boolean has(String key) {
    return NAMES.stream().anyMatch(key::equalsIgnoreCase);
  }

  public @Nullable String text(String name) {
    return values.get(name.toLowerCase(Locale.ROOT));
  }

  public boolean flag(String name, boolean unset) {
    String value = text(name);
    if (value != null && !value.equalsIgnoreCase("true") && !value.equalsIgnoreCase("false")) {
      throw new UsageException(Texts.cannotBe(name, value, "true or false"));
    }
    return value == null ? unset : Boolean.parseBoolean(value);
  }

  /** Whether a table without a schema gets types and nesting, and not only strings. */
  public boolean infersTypes() {
    return flag("infer-schema", false);
  }

  /** The share of the records that types are inferred from. */
  public double samplingRatio() {
    String value = requireNonNullElse(text("samplingRatio"), "1");
    double ratio = value.matches("\\d*\\.?\\d+([eE]-?\\d+)?") ? Double.parseDouble(value) : 0;
    if (ratio <= 0 || ratio > 1) {
      throw new UsageException(Texts.cannotBe("samplingRatio", value, "a number above 0, up to 1"));
    }
    return ratio;
  }

  /** The zone of timestamps that name none. */
  public ZoneId zone(SparkSession session) {
    String zone = text("timeZone");
    return DateTimeUtils.getZoneId(
        zone != null ? zone : session.sessionState().conf().sessionLocalTimeZone());
  }

  public IgnoredFiles ignored(SparkSession session) {
    var conf = session.sessionState().conf();
    return new IgnoredFiles(
        flag("ignoreMissingFiles", conf.ignoreMissingFiles()),
        flag("ignoreCorruptFiles", conf.ignoreCorruptFiles()));
  }
}
