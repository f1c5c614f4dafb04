package dev.linewise.benchmarks.contenders;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import dev.linewise.benchmarks.contenders.Contender.Query;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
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

  /** A query whose answer is the number of lines. */
  public static Query onlyForLines() {
    return new Query(
        "decompressing only",
        new Output.Counts(0, 0),
        (input, output, stopwatch) -> {
          stopwatch.time(() -> drain(input));
          Files.writeString(output, lines(input) + "\n");
        });
  }

  /** The lines in a gzip file. */
  static long lines(Path file) {
    try (BufferedReader text =
        new BufferedReader(
            new InputStreamReader(
                new GZIPInputStream(Files.newInputStream(file), BUFFER), ISO_8859_1))) {
      return text.lines().count();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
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
