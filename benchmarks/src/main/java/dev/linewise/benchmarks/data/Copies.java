package dev.linewise.benchmarks.data;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** One file that holds a headerless input several times, so its totals are known multiples. */
public record Copies(Dataset original, int count) implements Dataset {
  @Override
  public String fileName(String size) {
    return original.fileName(count + "x" + size);
  }

  @Override
  public void write(Path target, long bytes, DataFolder folder) throws IOException {
    Path source = folder.get(original, bytes);
    try (OutputStream out = Files.newOutputStream(target)) {
      for (int i = 0; i < count; i++) {
        Files.copy(source, out);
      }
    }
  }
}
