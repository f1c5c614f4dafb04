package dev.linewise.hadoop.internal.job;

import dev.linewise.hadoop.internal.HadoopSettings;
import dev.linewise.hadoop.internal.job.JobFolder.Channel;
import dev.linewise.internal.io.Spill;
import dev.linewise.internal.op.keys.KeyCheck;
import dev.linewise.internal.op.keys.KeyDealer;
import dev.linewise.internal.op.keys.KeyParts;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitter;

/** Searches the parts of keys that the shuffle brings it, and leaves the repeats for the client. */
public final class KeyReducer
    extends Reducer<IntWritable, BytesWritable, NullWritable, NullWritable> {
  /** The input whose keys are work enough for one reducer. */
  private static final long BYTES_PER_REDUCER = 2L << 30;

  /** Gives a job over these tasks its shuffle. */
  static void configure(Job job, List<Task> tasks) {
    Configuration conf = job.getConfiguration();
    job.setMapOutputKeyClass(IntWritable.class);
    job.setMapOutputValueClass(BytesWritable.class);
    job.setReducerClass(KeyReducer.class);
    long bytes = tasks.stream().mapToLong(Task::getLength).sum();
    job.setNumReduceTasks((int) Math.min(KeyDealer.PARTS, 1 + bytes / BYTES_PER_REDUCER));
    if (HadoopSettings.runsLocally(conf)) {
      // All tasks share one heap, and by default each would take 100 MiB or most of it.
      long share = KeyCheck.affordableMemory();
      conf.setLong(
          MRJobConfig.IO_SORT_MB,
          Math.max(1, Math.min(16, (share >> 20) / Settings.localThreads(conf))));
      conf.setLong(MRJobConfig.REDUCE_MEMORY_TOTAL_BYTES, share);
    }
  }

  @Override
  public void run(Context context) throws IOException, InterruptedException {
    JobFolder job = JobFolder.of(context.getConfiguration());
    int number = context.getTaskAttemptID().getTaskID().getId();
    Path folder = ((FileOutputCommitter) context.getOutputCommitter()).getWorkPath();
    try (Spill spill = new Spill();
        Attempt attempt =
            new Attempt(number, new TaskStorage(context.getConfiguration()), job.fs(), folder)) {
      KeyParts parts = new KeyParts(spill);
      while (context.nextKey()) {
        for (BytesWritable chunk : context.getValues()) {
          parts.add(context.getCurrentKey().get(), chunk.getBytes(), 0, chunk.getLength());
        }
      }
      parts.findRepeats(
          1,
          KeyCheck.affordableMemory(),
          repeat -> attempt.emit(Channel.REPEATS, repeat.toBytes()),
          context::progress);
    } catch (IOException | RuntimeException | Error e) {
      Path kind =
          HadoopSettings.runsLocally(context.getConfiguration())
              ? job.permanent()
              : job.retryable();
      new Failures(job, kind).add(number, Failures.describe(e));
      throw e;
    }
  }
}
