package dev.linewise.internal.column;

import dev.linewise.internal.problem.Problem;

/** What a {@link Batch} must know of the syntax of its records. */
public interface RecordRules {
  /** Whether a CR without an LF after it ends a line. */
  boolean loneCr();

  /**
   * Whether each record runs to the end of a line, so that one which ends in a line end takes in an
   * empty line.
   */
  default boolean recordsAreWholeLines() {
    return true;
  }

  OnError onError();

  /**
   * The problem of a record at this offset. Where one line may hold the whole file, it names the
   * offset.
   */
  default Problem located(long offset, Problem problem) {
    return problem;
  }
}
