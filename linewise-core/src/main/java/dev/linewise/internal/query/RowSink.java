package dev.linewise.internal.query;

import dev.linewise.internal.column.ScanPosition;
import dev.linewise.internal.exec.pipeline.Pipeline;
import dev.linewise.internal.query.input.InputFile;

/** What one thread of a {@link Pipeline} does with its batches. */
public interface RowSink {
  /** Takes a batch, while other threads take theirs. */
  void accept(Rows rows);

  /** Whether {@link #commit} is to be called. Threads then wait for each other. */
  default boolean ordered() {
    return false;
  }

  /**
   * Gives out what was accepted since the last call. Over all threads these calls come one at a
   * time, in file order, and none comes after the first error.
   */
  default void commit() {}

  /** Tells one sink that a file was scanned to its end. Others may still hold its records. */
  default void endOfFile(InputFile file, ScanPosition end) {}

  /** Whether one that reads a split alone should go on. */
  default boolean wantsMore() {
    return true;
  }
}
