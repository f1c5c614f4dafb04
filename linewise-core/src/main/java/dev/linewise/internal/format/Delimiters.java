package dev.linewise.internal.format;

import dev.linewise.Option;
import dev.linewise.ReadOptions;
import dev.linewise.UsageException;

/** The {@code delimiter} option, for the formats that divide lines into fields. */
public final class Delimiters {
  /** Stands for any run of spaces and tabs. */
  public static final String WHITESPACE = "whitespace";

  private Delimiters() {}

  public static String of(ReadOptions options, String fallback) {
    String delimiter = options.text(Option.DELIMITER);
    if (delimiter == null) {
      return fallback;
    }
    if (delimiter.contains("\n") || delimiter.contains("\r")) {
      throw new UsageException(
          "delimiter cannot hold a line end; for text between records, use separator");
    }
    return delimiter.equals("tab") ? "\t" : delimiter;
  }
}
