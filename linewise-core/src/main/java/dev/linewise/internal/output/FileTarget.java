package dev.linewise.internal.output;

import java.io.IOException;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/** Somewhere to write files. Paths put {@code /} between names. */
public interface FileTarget {
  /** Makes a new file, and its folders; fails if it exists. */
  OutputStream create(String path) throws IOException;

  /** Opens a file made earlier, at its end; null if files here cannot be added to. */
  default @Nullable OutputStream append(String path) throws IOException {
    return null;
  }
}
