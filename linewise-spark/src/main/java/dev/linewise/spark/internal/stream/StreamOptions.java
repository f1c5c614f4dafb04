package dev.linewise.spark.internal.stream;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.linewise.UsageException;
import dev.linewise.internal.problem.Texts;
import dev.linewise.spark.internal.files.FileOptions;
import java.util.function.ToLongFunction;
import org.apache.spark.network.util.JavaUtils;

/**
 * The options of a stream.
 *
 * @param maxAge in milliseconds
 */
record StreamOptions(
    int maxFiles, long maxBytes, long maxAge, boolean latestFirst, boolean ignoresChanges) {
  /** Throws {@link UsageException} for what is not followed. */
  static StreamOptions of(FileOptions options) {
    if (!"off".equalsIgnoreCase(requireNonNullElse(options.text("cleanSource"), "off"))) {
      throw new UsageException("Linewise never moves or deletes a file; leave out cleanSource");
    }
    if (options.flag("fileNameOnly", false)) {
      throw new UsageException("Linewise knows a file by its whole path; leave out fileNameOnly");
    }
    return new StreamOptions(
        (int)
            Math.min(
                Integer.MAX_VALUE,
                limit(options, "maxFilesPerTrigger", Long::parseLong, "a whole number from 1")),
        limit(options, "maxBytesPerTrigger", JavaUtils::byteStringAsBytes, "a size such as 10g"),
        limit(options, "maxFileAge", JavaUtils::timeStringAsMs, "a time such as 7d"),
        options.flag("latestFirst", false),
        options.flag("ignoreChanges", false));
  }

  /** As in Spark, no file is too old where newer ones may be taken before it. */
  boolean agesFiles() {
    return maxAge < Long.MAX_VALUE
        && !(latestFirst && (maxFiles < Integer.MAX_VALUE || maxBytes < Long.MAX_VALUE));
  }

  private static long limit(
      FileOptions options, String name, ToLongFunction<String> parser, String expected) {
    String text = options.text(name);
    long value;
    try {
      value = text == null ? Long.MAX_VALUE : parser.applyAsLong(text.strip());
    } catch (NumberFormatException e) {
      value = 0;
    }
    if (value < 1) {
      throw new UsageException(Texts.cannotBe(name, requireNonNull(text), expected));
    }
    return value;
  }
}
