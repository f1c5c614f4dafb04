package dev.linewise.benchmarks.data;

import java.io.IOException;
import java.nio.file.Path;

/** An input that can be made at any size, with the same bytes every time. */
public interface Dataset {
  /** The name of the file or folder that holds this input at a size such as {@code 1g}. */
  String fileName(String size);

  /** Writes about {@code bytes} of text, taking any input it is made from out of {@code folder}. */
  void write(Path target, long bytes, DataFolder folder) throws IOException;
}
