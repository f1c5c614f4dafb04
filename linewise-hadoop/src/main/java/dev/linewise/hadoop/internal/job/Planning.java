package dev.linewise.hadoop.internal.job;

import dev.linewise.Option;
import dev.linewise.hadoop.internal.HadoopSettings;
import dev.linewise.internal.exec.Scan;
import dev.linewise.internal.exec.plan.Planner;
import dev.linewise.internal.exec.plan.RangeResult;
import dev.linewise.internal.exec.plan.RangeScan;
import dev.linewise.internal.exec.plan.ScanRunner;
import dev.linewise.internal.exec.split.Split;
import dev.linewise.internal.query.input.InputFile;
import java.util.List;

/** How the command line plans: on its threads, with jobs, or, where it need not, not at all. */
final class Planning {
  /** What a thread scans over a network while a job would start and end. */
  static final long BYTES_PER_THREAD = 1L << 30;

  /** More threads than this share one network card to no gain. */
  private static final int USEFUL_THREADS = 8;

  private final JobRunner runner;
  private final int threads;

  Planning(JobRunner runner, int threads) {
    this.runner = runner;
    this.threads = threads;
  }

  /** For commands whose whole work is planning, so that its first round is a job in any case. */
  Planner asJob() {
    return planner(true);
  }

  /** The splits that hold selected records, in file order; at least one for each file. */
  List<Split> splits(Scan scan) {
    return scan.splits(planner(false));
  }

  /** Whether a round of scans runs as a job. {@code plan} decides where it is given. */
  boolean takesJob(List<RangeScan> requests, boolean preferred) {
    if (requests.stream().anyMatch(request -> asks(request.file(), "job"))) {
      return true;
    }
    if (requests.stream().allMatch(request -> asks(request.file(), "threads"))) {
      return false;
    }
    long bytes = requests.stream().map(RangeScan::place).mapToLong(Split::length).sum();
    long affordable = Math.min(threads, USEFUL_THREADS) * BYTES_PER_THREAD;
    return preferred || (!runner.isLocal() && bytes > affordable);
  }

  private Planner planner(boolean startsWithJob) {
    ScanRunner scans =
        new ScanRunner() {
          private boolean preferJob = startsWithJob;

          @Override
          public List<List<RangeResult>> run(List<RangeScan> requests) {
            boolean job = takesJob(requests, preferJob);
            preferJob = false;
            return (job ? new JobScanRunner(runner) : ScanRunner.onThreads(threads)).run(requests);
          }
        };
    return new Planner(scans, threads, file -> HadoopSettings.splitSize(runner.conf(), file.file()))
        .withSlots(HadoopSettings.slots(runner.conf()));
  }

  private static boolean asks(InputFile file, String plan) {
    return file.options().isSet(Option.PLAN) && file.options().is(Option.PLAN, plan);
  }
}
