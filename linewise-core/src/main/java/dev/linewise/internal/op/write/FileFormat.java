package dev.linewise.internal.op.write;

import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.List;

/** How rows become files. Tasks get it serialized. */
public interface FileFormat extends Serializable {
  /** The ending of the files' names. */
  String suffix();

  BatchEncoder newEncoder();

  /** Starts a file, which may work on this many threads. */
  RowFile open(OutputStream out, int threads) throws IOException;

  /**
   * Whether a file is its top and then the rows as they were encoded, so that more can be appended.
   */
  default boolean isPlain() {
    return false;
  }

  /** How many names are guarded against running as formulas. */
  default long guardedNames() {
    return 0;
  }

  /** A class of each jar that tasks need for it, beyond those of core. */
  default List<Class<?>> libraries() {
    return List.of();
  }
}
