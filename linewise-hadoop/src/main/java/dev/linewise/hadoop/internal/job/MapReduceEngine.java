package dev.linewise.hadoop.internal.job;

import dev.linewise.BadRecord;
import dev.linewise.DataException;
import dev.linewise.internal.format.OnError;
import dev.linewise.internal.input.InputFile;
import dev.linewise.internal.output.FolderLayout;
import dev.linewise.internal.plan.FilePlan;
import dev.linewise.internal.plan.Planner;
import dev.linewise.internal.read.Coverage;
import dev.linewise.internal.read.Selection;
import dev.linewise.internal.read.Split;
import dev.linewise.internal.stats.Aggregator;
import dev.linewise.internal.stats.StatsQuery;
import dev.linewise.internal.storage.Staged;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.security.Credentials;

/**
 * The commands as MapReduce jobs, with the results of one process. Each takes at least one file.
 * {@code skipped} gets the records that {@code on-error=skip} leaves out, in file order, up to the
 * first fault, which is thrown.
 */
public final class MapReduceEngine {
  private static final String NAMES_YARN =
      "yarn\\.resourcemanager\\.(hostname|address|ha\\.rm-ids)";

  private final JobRunner runner;
  private final Planning planning;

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
  }

  /** Gets the part of the running job that is done, from 0 to 1. */
  public void onProgress(DoubleConsumer listener) {
    runner.onProgress(listener);
  }

  /** The planner for {@code index}. */
  public Planner planner() {
    return planning.asJob();
  }

  /** Each file's plan. Only files with bad records are read again, to report those. */
  public List<FilePlan> count(List<InputFile> files, Consumer<BadRecord> skipped) {
    Planner planner = planner();
    List<FilePlan> plans = planner.plans(files);
    List<Split> flawed =
        plans.stream()
            .filter(plan -> plan.end().flaws() > 0 || plan.failure() != null)
            .flatMap(plan -> plan.splits(planner.cuts(plan.file())).stream())
            .toList();
    if (!flawed.isEmpty()) {
      CheckJob.run(new Reading(runner, flawed, skipped, null), Selection.counting());
    }
    return plans.stream().map(FilePlan::orThrow).toList();
  }

  public Aggregator stats(List<InputFile> files, StatsQuery query, Consumer<BadRecord> skipped) {
    return StatsJob.run(reading(files, query.selection(), skipped), query, StatsJob.Limits.USUAL);
  }

  /** Reads the selection, for its bad records alone. */
  public Coverage check(List<InputFile> files, Selection selection, Consumer<BadRecord> skipped) {
    return CheckJob.run(reading(files, selection, skipped), selection);
  }

  /** Fills a folder, which the caller then publishes. */
  public Coverage write(
      List<InputFile> files,
      Selection selection,
      FolderLayout layout,
      Staged folder,
      Consumer<BadRecord> skipped) {
    return WriteJob.run(reading(files, selection, skipped), selection, layout, folder);
  }

  private Reading reading(List<InputFile> files, Selection selection, Consumer<BadRecord> skipped) {
    try {
      return new Reading(runner, planning.splits(files, selection), skipped, null);
    } catch (DataException e) {
      int faulty = files.stream().map(InputFile::name).toList().indexOf(e.file());
      if (faulty < 0
          || files.stream().noneMatch(file -> OnError.of(file.options()) == OnError.SKIP)) {
        throw e;
      }
      // The bad records before the fault are still owed.
      Reading before = reading(files.subList(0, faulty), selection, skipped);
      return before.fault() != null ? before : before.endingIn(Split.whole(files.get(faulty)), e);
    }
  }
}
