package dev.linewise.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A process that ran to its end.
 *
 * @param peakBytes the most memory it held, mapped files aside; 0 where the system does not say
 */
record Execution(double seconds, long peakBytes) {
  private static final int POLL_MILLIS = 25;

  /** Runs a command in a folder, with {@code piped} sent to it through a pipe if there is one. */
  static Execution of(List<String> command, Path folder, @Nullable Path piped, Redirect stdout)
      throws IOException, InterruptedException {
    Path errors = folder.resolve("stderr");
    ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
    List<ProcessBuilder> pipeline = new ArrayList<>();
    if (piped != null) {
      pipeline.add(new ProcessBuilder("cat", piped.toString()));
    }
    pipeline.add(builder.redirectOutput(stdout).redirectError(errors.toFile()));

    long start = System.nanoTime();
    Process process = ProcessBuilder.startPipeline(pipeline).get(pipeline.size() - 1);
    long peak = 0;
    while (!process.waitFor(POLL_MILLIS, MILLISECONDS)) {
      peak = Math.max(peak, memoryOf(process));
    }
    double seconds = (System.nanoTime() - start) / 1e9;
    if (process.exitValue() != 0) {
      String message = new String(Files.readAllBytes(errors), UTF_8).strip();
      throw new IOException(
          command.get(0) + " exited with " + process.exitValue() + ": " + message);
    }
    return new Execution(seconds, peak);
  }

  private static long memoryOf(Process process) {
    try {
      for (String line :
          Files.readAllLines(Path.of("/proc", Long.toString(process.pid()), "status"))) {
        if (line.startsWith("RssAnon:")) {
          return Long.parseLong(line.split("\\s+")[1]) << 10;
        }
      }
      return 0;
    } catch (IOException notLinuxOrJustEnded) {
      return 0;
    }
  }
}
