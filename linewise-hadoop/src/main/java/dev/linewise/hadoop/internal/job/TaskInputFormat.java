package dev.linewise.hadoop.internal.job;

import java.io.IOException;
import java.util.List;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/** Gives Hadoop ready-made tasks. No record passes through the framework. */
public final class TaskInputFormat extends InputFormat<NullWritable, NullWritable> {
  /** Hadoop makes this class by name, and asks it for splits on the thread that submits. */
  private static final ThreadLocal<List<Task>> SUBMITTED = new ThreadLocal<>();

  static void submit(Job job, List<Task> tasks)
      throws IOException, InterruptedException, ClassNotFoundException {
    job.setInputFormatClass(TaskInputFormat.class);
    SUBMITTED.set(tasks);
    try {
      job.submit();
    } finally {
      SUBMITTED.remove();
    }
  }

  @Override
  public List<InputSplit> getSplits(JobContext context) {
    return List.copyOf(SUBMITTED.get());
  }

  /** A reader without records: Hadoop takes a task's progress from it at each request for one. */
  @Override
  public RecordReader<NullWritable, NullWritable> createRecordReader(
      InputSplit split, TaskAttemptContext context) {
    return new RecordReader<>() {
      @Override
      public void initialize(InputSplit split, TaskAttemptContext context) {}

      @Override
      public boolean nextKeyValue() {
        return false;
      }

      @Override
      public NullWritable getCurrentKey() {
        return NullWritable.get();
      }

      @Override
      public NullWritable getCurrentValue() {
        return NullWritable.get();
      }

      @Override
      public float getProgress() {
        return ((Task) split).progress();
      }

      @Override
      public void close() {}
    };
  }
}
