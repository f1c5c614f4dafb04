package dev.linewise.hadoop;

import dev.linewise.LineRecord;
import dev.linewise.LinewiseException;
import dev.linewise.hadoop.internal.input.Errors;
import dev.linewise.hadoop.internal.input.FieldReader;
import dev.linewise.hadoop.internal.input.ForeignReader;
import dev.linewise.hadoop.internal.input.ForeignSplit;
import dev.linewise.hadoop.internal.input.InputMapper;
import dev.linewise.hadoop.internal.input.MultiPlanner;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.List;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;

/**
 * Several formats in one job, each splittable, with its own options and perhaps its own mapper.
 *
 * <pre>{@code
 * MultiInputFormat.configure(job)
 *     .input("web", new Path("data/web"), ReadOptions.xml("order"), WebMapper.class)
 *     .input("shop", new Path("data/shop"), ReadOptions.csv().withDelimiter(";"));
 * }</pre>
 *
 * <p>The same can be set with keys alone, such as {@code linewise.input.web.path}. Files at the
 * job's own input paths go to the input whose {@code match} fits them; the rest are read with the
 * job-wide options, by their suffix. Folders are read recursively.
 *
 * <p>The key is a record's first line. The value is a view that moves on with the reader, so keep
 * its values, not the view. An input that names another InputFormat keeps that format's types.
 * Planning costs what it does for {@link LineNumInputFormat}.
 */
public final class MultiInputFormat extends FileInputFormat<LongWritable, LineRecord> {
  public MultiInputFormat() {}

  /** Makes this the job's InputFormat, and returns what adds the inputs. */
  public static JobInputs configure(Job job) {
    job.setInputFormatClass(MultiInputFormat.class);
    return new JobInputs(job.getConfiguration());
  }

  @Override
  public List<InputSplit> getSplits(JobContext job) throws IOException {
    try {
      return new MultiPlanner(job).splits();
    } catch (LinewiseException e) {
      throw Errors.inClient(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException();
    }
  }

  @Override
  public RecordReader<LongWritable, LineRecord> createRecordReader(
      InputSplit split, TaskAttemptContext context) throws IOException, InterruptedException {
    InputMapper.checkInstalled(split, context.getConfiguration());
    return split instanceof ForeignSplit foreign
        ? new ForeignReader<>(foreign, context)
        : new FieldReader();
  }
}
