package dev.linewise.hadoop.internal.job;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.linewise.hadoop.internal.Entries;
import dev.linewise.hadoop.internal.job.JobFolder.Channel;
import dev.linewise.internal.plan.Packing;
import dev.linewise.internal.stats.Aggregator;
import dev.linewise.internal.stats.StatsQuery;
import java.io.IOException;
import java.util.List;
import java.util.function.DoubleConsumer;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/**
 * Each task aggregates its splits, and the client merges their results one at a time, so it holds
 * each group once. Results that would keep it long are first merged by further jobs.
 */
final class StatsJob {
  /**
   * @param clientBytes the results that a client merges itself
   * @param fanIn how many results one task merges; the client takes this many of any size
   */
  record Limits(long clientBytes, int fanIn) {
    /** What a client merges in about the time that a job takes to start. */
    static final Limits USUAL = new Limits(512 << 20, 64);
  }

  private StatsJob() {}

  static Aggregator run(Reading reading, StatsQuery query, Limits limits) {
    JobRunner runner = reading.runner();
    byte[] setup = query.toBytes();
    return runner.withScratch(
        reading.files(),
        null,
        scratch -> {
          JobOutput output = reading.run(scratch, Work.Kind.STATS, setup);
          List<FileStatus> results = output.files(Channel.RESULTS);
          while (results.size() > limits.fanIn() && bytes(results) > limits.clientBytes()) {
            List<Task> tasks = mergeTasks(results, limits.fanIn());
            output = runner.run(scratch, Work.Kind.MERGE, setup, tasks, /* toEnd= */ false);
            results = output.orThrow().files(Channel.RESULTS);
          }
          Aggregator total = new Aggregator(query);
          output.forEach(Channel.RESULTS, total::merge);
          return total;
        });
  }

  private static long bytes(List<FileStatus> files) {
    return files.stream().mapToLong(FileStatus::getLen).sum();
  }

  private static List<Task> mergeTasks(List<FileStatus> results, int fanIn) {
    List<byte[]> paths = results.stream().map(r -> r.getPath().toString().getBytes(UTF_8)).toList();
    return Packing.pack(paths, path -> 1L << 20, (long) fanIn << 20).stream()
        .map(pack -> new Task(Tasks.encoded(pack, path -> path), new String[0], 1))
        .toList();
  }

  static Work work(byte[] setup, Attempt attempt) {
    StatsQuery query = StatsQuery.fromBytes(setup);
    Aggregator share = new Aggregator(query);
    return new SplitWork(attempt, query.selection(), List.of(share), share::toBytes);
  }

  /** Its items are the paths of earlier tasks' results. */
  static Work merging(byte[] setup, Attempt attempt) {
    Aggregator merged = new Aggregator(StatsQuery.fromBytes(setup));
    return new Work() {
      @Override
      public void accept(byte[] item, DoubleConsumer progress) throws IOException {
        Entries.forEach(attempt.fs(), new Path(new String(item, UTF_8)), merged::merge);
      }

      @Override
      public void finish() {
        attempt.emit(Channel.RESULTS, merged.toBytes());
      }
    };
  }
}
