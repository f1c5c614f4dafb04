package dev.linewise.benchmarks.data;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import org.apache.commons.io.file.PathUtils;

/** Where inputs are kept between runs. */
public record DataFolder(Path root) {
  /** The input at this size, generated if absent. A half-written one never has the final name. */
  public Path get(Dataset dataset, long bytes) throws IOException {
    Path kept = root.resolve(dataset.fileName(Sizes.format(bytes)));
    if (!Files.exists(kept)) {
      Path scratch = newScratch();
      try {
        Path fresh = scratch.resolve("input");
        dataset.write(fresh, bytes, this);
        Files.move(fresh, kept, StandardCopyOption.ATOMIC_MOVE);
      } finally {
        PathUtils.deleteDirectory(scratch);
      }
    }
    return kept;
  }

  /** An empty folder on the same file system as the inputs; the caller deletes it. */
  public Path newScratch() throws IOException {
    return Files.createTempDirectory(Files.createDirectories(root), "scratch-");
  }
}
