package dev.linewise.hadoop.internal.job;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.linewise.BadRecord;
import dev.linewise.hadoop.internal.job.JobFolder.Channel;
import dev.linewise.internal.bytes.Wire;
import dev.linewise.internal.column.OnError;
import dev.linewise.internal.exec.Scan;
import dev.linewise.internal.exec.plan.FilePlan;
import dev.linewise.internal.exec.plan.Packing;
import dev.linewise.internal.exec.split.Split;
import dev.linewise.internal.io.storage.Staged;
import dev.linewise.internal.op.Operator;
import dev.linewise.internal.problem.Faults;
import dev.linewise.internal.query.RowSink;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import org.apache.hadoop.fs.FileStatus;
import org.jspecify.annotations.Nullable;

/**
 * The client's side of running an operator. Each task feeds one part, and the client merges their
 * results one at a time. Results that would keep it long are first merged by further jobs.
 */
final class OperatorJob<P extends RowSink> {
  /**
   * @param clientBytes the results that a client merges itself
   * @param fanIn how many results one task merges; the client takes this many of any size
   */
  record Limits(long clientBytes, int fanIn) {
    /** What a client merges in about the time that a job takes to start. */
    static final Limits USUAL = new Limits(512 << 20, 64);
  }

  private final JobRunner runner;
  private final Scan scan;
  private final Operator<P> operator;
  private final Limits limits;
  private final OperatorWork.Result<P> total;

  OperatorJob(JobRunner runner, Scan scan, Operator<P> operator, Limits limits) {
    this.runner = runner;
    this.scan = scan;
    this.operator = operator;
    this.limits = limits;
    total = new OperatorWork.Result<>(operator, null);
  }

  /** Whether the totals in a file's plan were all that is wanted of it. */
  boolean takesTotals(FilePlan plan) {
    return scan.answerFrom(plan, total.part, total.unseen);
  }

  /** See {@link MapReduceEngine#run}. */
  P run(List<Split> splits, @Nullable Staged folder, Consumer<BadRecord> skipped) {
    Operator.Output written = operator.output();
    if (written != null) {
      runner.ship(written.layout().format().libraries());
    }
    if (!splits.isEmpty()) {
      runner.withScratch(
          splits.stream().map(Split::file).distinct().toList(),
          folder == null ? null : TaskFolder.scratchParent(runner, folder),
          scratch -> {
            String parent = folder == null ? null : TaskFolder.parent(runner, scratch, folder);
            JobOutput output = read(scratch, splits, parent, skipped);
            merged(scratch, output).forEach(Channel.RESULTS, total::merge);
            if (folder != null) {
              TaskFolder.collect(runner, scratch, output, folder);
            }
            return output;
          });
    }
    scan.checkNames(total.unseen);
    return total.part;
  }

  /** Runs the job and passes on what it skipped; then throws its first failure, if it has one. */
  private JobOutput read(
      Scratch scratch, List<Split> splits, @Nullable String parent, Consumer<BadRecord> skipped)
      throws IOException, InterruptedException {
    List<Task> tasks =
        Tasks.of(
            runner.conf(),
            splits,
            split -> split,
            split -> OperatorWork.item(split, scan.linesOf(split.file())));
    boolean skips =
        splits.stream().anyMatch(split -> OnError.of(split.file().options()) == OnError.SKIP);
    JobOutput output =
        runner.run(scratch, operator.name(), Work.Kind.READ, setup(parent), tasks, skips);
    output.forEach(Channel.SKIPPED, entry -> skipped.accept(Faults.read(new Wire.Reader(entry))));
    return output.orThrow();
  }

  private JobOutput merged(Scratch scratch, JobOutput read)
      throws IOException, InterruptedException {
    JobOutput output = read;
    List<FileStatus> results = output.files(Channel.RESULTS);
    while (results.size() > limits.fanIn() && bytes(results) > limits.clientBytes()) {
      output =
          runner.run(
              scratch,
              "merge",
              Work.Kind.MERGE,
              setup(null),
              mergeTasks(results),
              /* toEnd= */ false);
      results = output.orThrow().files(Channel.RESULTS);
    }
    return output;
  }

  private byte[] setup(@Nullable String parent) {
    return new OperatorWork.Setup(operator, scan.query(), parent).toBytes();
  }

  private static long bytes(List<FileStatus> files) {
    return files.stream().mapToLong(FileStatus::getLen).sum();
  }

  private List<Task> mergeTasks(List<FileStatus> results) {
    List<byte[]> paths = results.stream().map(r -> r.getPath().toString().getBytes(UTF_8)).toList();
    return Packing.pack(paths, path -> 1L << 20, (long) limits.fanIn() << 20).stream()
        .map(pack -> new Task(Tasks.encoded(pack, path -> path), new String[0], 1))
        .toList();
  }
}
