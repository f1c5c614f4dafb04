package dev.linewise.hadoop.internal.input;

import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.StatusReporter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;

/** Another InputFormat's reader, given its own split and its input's configuration. */
public final class ForeignReader<K, V> extends RecordReader<K, V> {
  private final InputSplit inner;
  private final TaskAttemptContext ownContext;
  private final RecordReader<K, V> reader;

  @SuppressWarnings("unchecked") // The types are between that InputFormat and the input's mapper.
  public ForeignReader(ForeignSplit split, TaskAttemptContext context)
      throws IOException, InterruptedException {
    NamedInput input = new NamedInput(context.getConfiguration(), split.input());
    Configuration own = input.ownConfiguration();
    inner = split.inner(own);
    ownContext = new TaskAttemptContextImpl(own, context.getTaskAttemptID(), new Reporter(context));
    reader = (RecordReader<K, V>) input.newInputFormat(own).createRecordReader(inner, ownContext);
  }

  @Override
  public void initialize(InputSplit split, TaskAttemptContext context)
      throws IOException, InterruptedException {
    reader.initialize(inner, ownContext);
  }

  @Override
  public boolean nextKeyValue() throws IOException, InterruptedException {
    return reader.nextKeyValue();
  }

  @Override
  public K getCurrentKey() throws IOException, InterruptedException {
    return reader.getCurrentKey();
  }

  @Override
  public V getCurrentValue() throws IOException, InterruptedException {
    return reader.getCurrentValue();
  }

  @Override
  public float getProgress() throws IOException, InterruptedException {
    return reader.getProgress();
  }

  @Override
  public void close() throws IOException {
    reader.close();
  }

  /** Passes counters, status and signs of life on to the task. */
  private static final class Reporter extends StatusReporter {
    private final TaskAttemptContext task;

    Reporter(TaskAttemptContext task) {
      this.task = task;
    }

    @Override
    public Counter getCounter(Enum<?> name) {
      return task.getCounter(name);
    }

    @Override
    public Counter getCounter(String group, String name) {
      return task.getCounter(group, name);
    }

    @Override
    public void progress() {
      task.progress();
    }

    @Override
    public float getProgress() {
      return task.getProgress();
    }

    @Override
    public void setStatus(String status) {
      task.setStatus(status);
    }
  }
}
