package dev.linewise.internal.query.input;

import dev.linewise.internal.format.RecordScanner;
import dev.linewise.internal.problem.Advice;
import dev.linewise.internal.problem.Problem;

/** How {@code max-record-size} is applied. */
public final class Limits {
  /**
   * How far an unfinished record may pass the limit before it is refused unseen. It covers
   * terminators and look-ahead, so that a record within the limit is read at any block size.
   */
  public static final int SLACK = 1 << 20;

  private Limits() {}

  public static Problem tooLong(long maxRecordSize, RecordScanner scanner) {
    return Problem.malformed(
        "the record is longer than " + maxRecordSize + " bytes",
        Advice.of("raise {max-record-size}").or(scanner.adviceOnLongRecord()));
  }
}
