package dev.linewise.hadoop.internal.job;

import dev.linewise.hadoop.internal.job.JobFolder.Channel;
import dev.linewise.internal.exec.plan.RangeResult;
import dev.linewise.internal.exec.plan.RangeScan;
import dev.linewise.internal.exec.plan.ScanRunner;
import dev.linewise.internal.query.input.InputFile;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.Credentials;

/** Runs each round of planning as a MapReduce job of its own. */
public final class JobScanRunner implements ScanRunner {
  private final JobRunner runner;

  /** {@code conf} may be that of a job being submitted; it is copied, less what describes it. */
  public JobScanRunner(Configuration conf, Credentials credentials) {
    this(new JobRunner(conf, credentials));
  }

  JobScanRunner(JobRunner runner) {
    this.runner = runner;
  }

  @Override
  public List<List<RangeResult>> run(List<RangeScan> requests) {
    List<InputFile> files = requests.stream().map(RangeScan::file).distinct().toList();
    List<Task> tasks = Tasks.of(runner.conf(), requests, RangeScan::place, RangeScan::toBytes);
    return runner.withScratch(
        files,
        null,
        scratch -> {
          List<List<RangeResult>> answers = new ArrayList<>(requests.size());
          runner
              .run(scratch, "plan", Work.Kind.PLAN, new byte[0], tasks, /* toEnd= */ false)
              .orThrow()
              .forEach(Channel.RESULTS, answer -> answers.add(RangeResult.fromBytes(answer)));
          return answers;
        });
  }

  static Work work(Attempt attempt) {
    return (item, progress) ->
        attempt.emit(Channel.RESULTS, RangeScan.run(item, attempt.storage()));
  }
}
