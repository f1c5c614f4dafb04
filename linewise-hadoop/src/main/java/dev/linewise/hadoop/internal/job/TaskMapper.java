package dev.linewise.hadoop.internal.job;

import dev.linewise.LinewiseException;
import dev.linewise.hadoop.internal.HadoopSettings;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitter;

/**
 * Runs a task's {@link Work}. A task that meets bad data notes that and succeeds, so that it is not
 * retried and the records it skipped before are committed. Later tasks then give up.
 */
public final class TaskMapper
    extends Mapper<NullWritable, NullWritable, IntWritable, BytesWritable> {
  private static final String KIND = HadoopSettings.INTERNAL_PREFIX + "work";
  private static final String SETUP = "setup";

  static void configure(Configuration conf, Work.Kind kind, byte[] setup) {
    conf.setEnum(KIND, kind);
    Settings.setBytes(conf, SETUP, setup);
  }

  @Override
  public void run(Context context) throws IOException {
    Configuration conf = context.getConfiguration();
    JobFolder job = JobFolder.of(conf);
    Failures permanent = new Failures(job, job.permanent());
    int number = context.getTaskAttemptID().getTaskID().getId();
    Path folder = ((FileOutputCommitter) context.getOutputCommitter()).getWorkPath();
    TaskStorage storage = new TaskStorage(conf);
    try (Attempt attempt = new Attempt(number, storage, job.fs(), folder);
        Heartbeat heartbeat = new Heartbeat(context, permanent)) {
      try {
        Work work =
            Work.Kind.valueOf(conf.get(KIND))
                .start(
                    Settings.bytes(conf, SETUP),
                    attempt,
                    (part, bytes, from, to) ->
                        shuffle(
                            part, new BytesWritable(Arrays.copyOfRange(bytes, from, to)), context));
        run(work, (Task) context.getInputSplit(), heartbeat);
      } catch (Heartbeat.Overtaken e) {
        context.setStatus("an earlier task met bad data");
      } catch (LinewiseException e) {
        if (storage.hasFailed()) {
          throw e;
        }
        permanent.add(number, e);
      }
    } catch (IOException | RuntimeException | Error e) {
      // The local runner retries nothing, and would run all other tasks first.
      Failures failures =
          HadoopSettings.runsLocally(conf) ? permanent : new Failures(job, job.retryable());
      failures.add(number, Failures.describe(e));
      throw e;
    }
  }

  private static void run(Work work, Task task, Heartbeat heartbeat) throws IOException {
    int count = task.items().size();
    for (int i = 0; i < count; i++) {
      int done = i;
      heartbeat.throwIfOvertaken();
      work.accept(
          task.items().get(i).get(),
          part -> {
            heartbeat.throwIfOvertaken();
            task.setProgress((done + part) / count);
          });
      task.setProgress((done + 1.0) / count);
    }
    work.finish();
  }

  private static void shuffle(
      int part, BytesWritable chunk, Mapper<?, ?, IntWritable, BytesWritable>.Context context) {
    try {
      context.write(new IntWritable(part), chunk);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new UncheckedIOException(new InterruptedIOException());
    }
  }
}
