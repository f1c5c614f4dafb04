package dev.linewise.hadoop.internal.input;

import java.io.IOException;
import java.io.InterruptedIOException;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;
import org.jspecify.annotations.Nullable;

/** A {@link TextReader} for the old API. */
public final class OldTextReader implements RecordReader<LongWritable, Text> {
  private final TextReader reader = new TextReader();
  private final long start;
  private final long length;
  private boolean started;

  public OldTextReader(InputSplit split, JobConf job, @Nullable Reporter reporter)
      throws IOException {
    start = split instanceof FileSplit file ? file.getStart() : 0;
    length = split.getLength();
    try {
      reader.initialize(
          converted(split), new Context(job, reporter == null ? Reporter.NULL : reporter));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException();
    }
  }

  private org.apache.hadoop.mapreduce.InputSplit converted(InputSplit split) {
    if (split instanceof FileSplit plain && !(split instanceof Planned.Carrier)) {
      return new org.apache.hadoop.mapreduce.lib.input.FileSplit(
          plain.getPath(), start, length, new String[0]);
    }
    return (org.apache.hadoop.mapreduce.InputSplit) split;
  }

  @Override
  public boolean next(LongWritable key, Text value) throws IOException {
    started = true;
    return reader.next(key, value);
  }

  @Override
  public LongWritable createKey() {
    return new LongWritable();
  }

  @Override
  public Text createValue() {
    return new Text();
  }

  /** About where in the file reading stands. Hive takes 0 to mean that no record has been read. */
  @Override
  public long getPos() {
    return start + Math.max(started ? 1 : 0, (long) (length * (double) reader.getProgress()));
  }

  @Override
  public float getProgress() {
    return reader.getProgress();
  }

  @Override
  public void close() throws IOException {
    reader.close();
  }

  /** Passes counters and signs of life on to the old API's reporter. */
  private static final class Context extends TaskAttemptContextImpl {
    private final Reporter reporter;

    Context(JobConf job, Reporter reporter) {
      super(job, attempt(job));
      this.reporter = reporter;
    }

    private static TaskAttemptID attempt(JobConf job) {
      String name = job.get(MRJobConfig.TASK_ATTEMPT_ID);
      return name == null ? new TaskAttemptID() : TaskAttemptID.forName(name);
    }

    @Override
    public Counter getCounter(Enum<?> name) {
      return reporter.getCounter(name);
    }

    @Override
    public void progress() {
      reporter.progress();
    }
  }
}
