package dev.linewise.benchmarks.contenders;

import java.nio.file.Path;

/** Line numbers, both included. */
record Range(long first, long last) {
  private static final int MORE_THAN_A_LOG_LINE = 125;

  /** Ten lines about nine tenths of the way through a log, or through any lines in gzip. */
  static Range nearEndOf(Path log) {
    long first =
        1
            + (log.toString().endsWith(".gz")
                ? Decompression.lines(log) * 9 / 10
                : log.toFile().length() / MORE_THAN_A_LOG_LINE);
    return new Range(first, first + 9);
  }

  String sedScript() {
    return first + "," + last + "p;" + last + "q";
  }
}
