package dev.linewise.benchmarks.data;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * A folder of 20,000 files, or of fewer where they would be under 4 KiB each. None is much over
 * {@code mostBytes}.
 */
public record SmallFiles(Shape shape, long mostBytes) implements Dataset {
  public SmallFiles(Shape shape) {
    this(shape, Long.MAX_VALUE);
  }

  @Override
  public String fileName(String size) {
    return (mostBytes == Long.MAX_VALUE ? "small-files-" : "files-of-" + mostBytes + "-")
        + shape.fileName(size).replace(shape.suffix(), "");
  }

  @Override
  public void write(Path target, long bytes, DataFolder folder) throws IOException {
    Files.createDirectory(target);
    long files = Math.max(1, Math.min(20_000, bytes / 4096));
    Text text = new Text(files);
    for (int i = 0; i < files; i++) {
      shape.write(
          target.resolve("part-" + i + shape.suffix()), Math.min(mostBytes, bytes / files), text);
    }
  }
}
