package dev.linewise.benchmarks.contenders;

import java.nio.file.Path;

/** Line numbers, both included. */
record Range(long first, long last) {
  private static final int MORE_THAN_A_LOG_LINE = 125;

  /** Ten lines about nine tenths of the way through a log. */
  static Range nearEndOf(Path log) {
    long first = 1 + log.toFile().length() / MORE_THAN_A_LOG_LINE;
    return new Range(first, first + 9);
  }
}
