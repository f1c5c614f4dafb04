package dev.linewise.internal.op.write;

import java.io.IOException;

/**
 * One file of output, which takes encoded rows in order. It leaves its stream open. One thread at a
 * time may use it.
 */
public interface RowFile extends AutoCloseable {
  /** Takes all the rows of a buffer, and empties it. */
  void write(OutBuffer rows) throws IOException;

  /** Writes what is held back, and what marks the file as complete. */
  default void finish() throws IOException {}

  /** Ends its threads, and writes nothing more. */
  @Override
  default void close() {}
}
