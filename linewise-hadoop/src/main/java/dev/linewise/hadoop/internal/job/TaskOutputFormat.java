package dev.linewise.hadoop.internal.job;

import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitter;
import org.apache.hadoop.mapreduce.lib.output.NullOutputFormat;

/**
 * Commits the files of one attempt per task. A committer that the cluster prefers is not used,
 * because the client reads the files back from where this one puts them.
 */
public final class TaskOutputFormat extends NullOutputFormat<NullWritable, NullWritable> {
  @Override
  public FileOutputCommitter getOutputCommitter(TaskAttemptContext context) {
    try {
      return new FileOutputCommitter(JobFolder.of(context.getConfiguration()).output(), context);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
