package dev.linewise.hadoop.internal.job;

import dev.linewise.BadRecord;
import dev.linewise.DataException;
import dev.linewise.internal.column.OnError;
import dev.linewise.internal.exec.RowNumbers;
import dev.linewise.internal.exec.Scan;
import dev.linewise.internal.exec.plan.FilePlan;
import dev.linewise.internal.exec.plan.Planner;
import dev.linewise.internal.exec.split.Split;
import dev.linewise.internal.io.storage.Staged;
import dev.linewise.internal.op.Check;
import dev.linewise.internal.op.Operator;
import dev.linewise.internal.op.keys.KeyCheck;
import dev.linewise.internal.op.keys.Repeat;
import dev.linewise.internal.query.Query;
import dev.linewise.internal.query.RowSink;
import dev.linewise.internal.query.input.InputFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.security.Credentials;
import org.jspecify.annotations.Nullable;

/** Runs operators as MapReduce jobs, with the results of one process. */
public final class MapReduceEngine {
  private static final String NAMES_YARN =
      "yarn\\.resourcemanager\\.(hostname|address|ha\\.rm-ids)";

  private final JobRunner runner;
  private final Planning planning;
  private final int threads;

  /**
   * @param keys Hadoop settings, over those of the {@code *-site.xml} files on the class path
   * @param threads of the client, and of the local runner
   */
  public MapReduceEngine(Map<String, String> keys, int threads) {
    Configuration conf = new JobConf();
    conf.setInt(Settings.LOCAL_THREADS, threads);
    if (keys.keySet().stream().anyMatch(key -> key.matches(NAMES_YARN))) {
      conf.set(MRConfig.FRAMEWORK_NAME, MRConfig.YARN_FRAMEWORK_NAME);
    }
    keys.forEach(conf::set);
    runner = new JobRunner(conf, new Credentials());
    planning = new Planning(runner, threads);
    this.threads = threads;
  }

  /** Gets the part of the running job that is done, from 0 to 1. */
  public void onProgress(DoubleConsumer listener) {
    runner.onProgress(listener);
  }

  /** The planner for {@code index}. */
  public Planner planner() {
    return planning.asJob();
  }

  /**
   * Runs an operator over a scan, and returns the merged part.
   *
   * @param folder for an operator with an output: the folder to fill, which the caller then
   *     publishes
   * @param skipped gets the records that {@code on-error=skip} leaves out, in file order, up to the
   *     first failure, which is thrown
   */
  public <P extends RowSink> P run(
      Scan scan, Operator<P> operator, @Nullable Staged folder, Consumer<BadRecord> skipped) {
    OperatorJob<P> job = new OperatorJob<>(runner, scan, operator, OperatorJob.Limits.USUAL);
    if (scan.query().depth() == Query.Depth.COUNT) {
      return job.run(uncounted(scan, job), folder, skipped);
    }
    List<Split> splits;
    try {
      splits = planning.splits(scan);
    } catch (DataException e) {
      reportSkippedBefore(e, scan, folder == null ? operator : new Check(), skipped);
      throw e;
    }
    return job.run(splits, folder, skipped);
  }

  /**
   * Finds the repeats among the keys of a check, by a job that reads its files and shuffles their
   * keys.
   */
  public void findRepeats(KeyCheck keys) {
    List<InputFile> files = keys.soundFiles();
    if (files.isEmpty()) {
      return;
    }
    List<Split> splits = planning.splits(new Scan(files, new Check().query(), threads));
    List<Task> tasks =
        Tasks.of(
            runner.conf(),
            splits,
            split -> split,
            split -> KeyWork.item(split, keys.numberingOf(split.file())));
    runner.withScratch(
        files,
        null,
        scratch -> {
          JobOutput output =
              runner
                  .run(
                      scratch,
                      "keys",
                      Work.Kind.KEYS,
                      KeyWork.setup(keys),
                      tasks,
                      /* toEnd= */ true)
                  .orThrow();
          output.forEach(JobFolder.Channel.REPEATS, entry -> keys.add(Repeat.fromBytes(entry)));
          return output;
        });
  }

  /**
   * Planning counts lines and records. Returns the splits of the files that need more than that.
   */
  private List<Split> uncounted(Scan scan, OperatorJob<?> job) {
    Planner planner = planner();
    if (RowNumbers.areRead(scan.files(), scan.query())) {
      RowNumbers.assign(scan.files(), planner);
    }
    List<Split> splits = new ArrayList<>();
    for (FilePlan plan : planner.plans(scan.files())) {
      if (!job.takesTotals(plan)) {
        splits.addAll(plan.splits(planner.cuts(plan.file())));
      }
    }
    return splits;
  }

  /**
   * Reads the files before the one in which planning failed. Their bad records must still be
   * reported, and a failure in one of them comes first.
   */
  private void reportSkippedBefore(
      DataException failure, Scan scan, Operator<?> operator, Consumer<BadRecord> skipped) {
    List<InputFile> files = scan.files();
    int failed = files.stream().map(InputFile::name).toList().indexOf(failure.file());
    if (failed < 0
        || files.stream().noneMatch(file -> OnError.of(file.options()) == OnError.SKIP)) {
      return;
    }
    boolean checks = scan.query().depth() == Query.Depth.EVERY_CONDITION;
    Query query = checks ? scan.query() : scan.query().withDepth(Query.Depth.ANY_FIELDS);
    Scan before = new Scan(files.subList(0, failed), query, threads);
    run(before, operator, null, skipped);
  }
}
