package dev.linewise.hadoop.internal.job;

import dev.linewise.DataException;
import dev.linewise.LinewiseException;
import dev.linewise.hadoop.internal.HadoopSettings;
import dev.linewise.hadoop.internal.Reasons;
import java.io.IOException;
import java.util.BitSet;
import java.util.function.DoubleConsumer;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobStatus;
import org.apache.hadoop.mapreduce.TaskCompletionEvent;
import org.apache.hadoop.mapreduce.TaskID;
import org.apache.hadoop.mapreduce.TaskType;

/** Follows a submitted job to its end, or until its first failure is certain. */
final class JobRun {
  private static final int LOCAL_POLL_MILLIS = 10;

  /** An application master answers for five seconds after its job; then a history server must. */
  private static final int CLUSTER_POLL_MILLIS = 500;

  private static final int EVENTS_PER_CALL = 1000;

  private final Job job;
  private final JobFolder folder;
  private final Failures permanent;
  private final BitSet succeeded = new BitSet();
  private int eventsSeen;

  JobRun(Job job, JobFolder folder) {
    this.job = job;
    this.folder = folder;
    permanent = new Failures(folder, folder.permanent());
  }

  /**
   * Returns once the job has ended. Otherwise it throws, and leaves the job to be killed.
   *
   * @param toEnd whether what tasks commit before a failure is wanted
   */
  JobOutput await(boolean toEnd, DoubleConsumer progress) throws IOException, InterruptedException {
    boolean local = HadoopSettings.runsLocally(job.getConfiguration());
    JobStatus status = job.getStatus();
    while (!status.isJobComplete()) {
      progress.accept(status.getMapProgress());
      int first = local || toEnd ? Failures.NONE : permanent.firstTask();
      if (first != Failures.NONE && haveSucceededBefore(first)) {
        throw permanent.of(permanent.firstTask()).orElseThrow();
      }
      Thread.sleep(local ? LOCAL_POLL_MILLIS : CLUSTER_POLL_MILLIS);
      status = job.getStatus();
    }
    int first = permanent.firstTask();
    LinewiseException failure = permanent.of(first).orElse(null);
    if (status.getState() != JobStatus.State.SUCCEEDED) {
      throw failure != null ? failure : describe(status);
    }
    progress.accept(1);
    return new JobOutput(folder, first, failure);
  }

  private boolean haveSucceededBefore(int task) throws IOException, InterruptedException {
    TaskCompletionEvent[] events;
    do {
      events = job.getTaskCompletionEvents(eventsSeen, EVENTS_PER_CALL);
      eventsSeen += events.length;
      for (TaskCompletionEvent event : events) {
        if (event.getStatus() == TaskCompletionEvent.Status.SUCCEEDED) {
          succeeded.set(event.idWithinJob());
        }
      }
    } while (events.length == EVENTS_PER_CALL);
    return succeeded.nextClearBit(0) >= task;
  }

  private LinewiseException describe(JobStatus status) throws IOException {
    String id = status.getJobID().toString();
    if (status.getState() == JobStatus.State.KILLED) {
      return new DataException(Failures.JOB, 0, id + " was killed");
    }
    // Hadoop names the task that used up its attempts; others may have crashed and recovered.
    String info = String.valueOf(status.getFailureInfo());
    Failures retryable = new Failures(folder, folder.retryable());
    for (int task : retryable.tasks()) {
      if (info.contains(new TaskID(status.getJobID(), TaskType.MAP, task).toString())) {
        return retryable.of(task).orElseThrow();
      }
    }
    String advice =
        HadoopSettings.runsLocally(job.getConfiguration())
            ? "; check that the disk has room"
            : " ("
                + Reasons.firstLine(info)
                + "); see yarn logs -applicationId "
                + id.replace("job_", "application_");
    return new DataException(Failures.JOB, 0, id + " failed" + advice);
  }
}
