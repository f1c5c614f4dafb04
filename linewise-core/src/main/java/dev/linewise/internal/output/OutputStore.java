package dev.linewise.internal.output;

import java.io.IOException;

/** A file system, as far as {@link Staged} output needs one. */
public interface OutputStore extends FileTarget {
  boolean exists(String path) throws IOException;

  /** Renames a file or a folder; fails if something is at {@code to}. */
  void rename(String from, String to) throws IOException;

  /** Deletes a file, or a folder and all in it, if it is there. */
  void delete(String path) throws IOException;
}
