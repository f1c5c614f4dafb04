package dev.linewise.benchmarks.contenders;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import dev.linewise.benchmarks.contenders.Contender.Query;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;

/** The floor for a stream that cannot be split: decompressing it and doing nothing else. */
public final class Decompression {
  private static final int BUFFER = 1 << 17;

  private Decompression() {}

  /** Decompressing gives no answer to compare with, so DuckDB supplies it, off the clock. */
  public static Query only(Work work) {
    return new Query(
        "decompressing only",
        Output.GROUPS,
        (input, output, stopwatch) -> {
          stopwatch.time(() -> drain(input));
          DuckDb.stats(work).body().run(input, output, new Stopwatch());
        });
  }

  private static long drain(Path file) throws IOException {
    try (InputStream raw = Files.newInputStream(file);
        InputStream in =
            file.toString().endsWith(".zst")
                ? new ZstdInputStreamNoFinalizer(raw)
                : new GZIPInputStream(raw, BUFFER)) {
      byte[] buffer = new byte[BUFFER];
      long bytes = 0;
      for (int length = in.read(buffer); length >= 0; length = in.read(buffer)) {
        bytes += length;
      }
      return bytes;
    }
  }
}
