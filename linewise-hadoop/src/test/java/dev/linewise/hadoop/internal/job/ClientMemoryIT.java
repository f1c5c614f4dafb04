package dev.linewise.hadoop.internal.job;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.linewise.hadoop.internal.HadoopStorage;
import dev.linewise.internal.column.ScanPosition;
import dev.linewise.internal.exec.plan.Planner;
import dev.linewise.internal.exec.plan.RangeResult;
import dev.linewise.internal.exec.plan.RangeScan;
import dev.linewise.internal.exec.plan.ScanRunner;
import dev.linewise.internal.exec.split.Split;
import dev.linewise.internal.problem.OptionSyntax;
import dev.linewise.internal.query.input.InputFile;
import dev.linewise.internal.query.input.Inputs;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;

/** All that a client does for a million blocks, short of submitting, fits in a small heap. */
class ClientMemoryIT {
  @Test
  void aMillionBlocksAreListedPlannedAndDealtOutInHalfAGibibyte() throws Exception {
    Process client =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx512m",
                "-cp",
                System.getProperty("java.class.path"),
                Client.class.getName(),
                "1000")
            .redirectErrorStream(true)
            .start();

    assertThat(new String(client.getInputStream().readAllBytes(), UTF_8))
        .containsSubsequence(
            "1000000 items in 10000 tasks", "1000000 items in 10000 tasks", "2097152000 lines");
    assertThat(client.waitFor()).isZero();
  }

  /** Takes the number of files. What the scans would find is computed. */
  static final class Client {
    private Client() {}

    public static void main(String[] args) {
      Configuration conf = new Configuration();
      conf.set("mapreduce.framework.name", "yarn");
      conf.set("fs.simulated.impl", SimulatedFileSystem.class.getName());
      List<InputFile> files =
          new Inputs(OptionSyntax.PLAIN)
              .resolve(List.of("simulated:///" + args[0]), new HadoopStorage(conf));
      ScanRunner computed =
          requests -> {
            write(Tasks.of(conf, requests, RangeScan::place, RangeScan::toBytes));
            return requests.stream().map(request -> List.of(result(request))).toList();
          };
      List<Split> splits = new Planner(computed, 2, f -> SimulatedFileSystem.BLOCK).splits(files);
      write(Tasks.of(conf, splits, split -> split, Split::toBytes));
      System.out.println(splits.get(splits.size() - 1).end().lines() + " lines");
    }

    private static void write(List<Task> tasks) {
      DataOutputStream out = new DataOutputStream(OutputStream.nullOutputStream());
      try {
        for (Task task : tasks) {
          assertThat(task.getLocations()).hasSize(3);
          task.write(out);
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      int items = tasks.stream().mapToInt(task -> task.items().size()).sum();
      System.out.println(items + " items in " + tasks.size() + " tasks, " + out.size() + " bytes");
    }

    private static RangeResult result(RangeScan request) {
      int line = SimulatedFileSystem.LINE;
      boolean last = request.place().to() == request.file().length();
      long entry = request.place().from() == 0 ? 0 : line;
      long bytes = SimulatedFileSystem.BLOCK - entry + (last ? 0 : line);
      ScanPosition passed = new ScanPosition(bytes, bytes / line, bytes / line, 0, 0);
      return new RangeResult(SimulatedFileSystem.BLOCK, entry, passed, last, null);
    }
  }
}
