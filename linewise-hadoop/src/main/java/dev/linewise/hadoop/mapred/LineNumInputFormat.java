package dev.linewise.hadoop.mapred;

import dev.linewise.DataException;
import dev.linewise.LinewiseException;
import dev.linewise.hadoop.internal.HadoopStorage;
import dev.linewise.hadoop.internal.input.Errors;
import dev.linewise.hadoop.internal.input.JobFiles;
import dev.linewise.hadoop.internal.input.JobPlanner;
import dev.linewise.hadoop.internal.input.OldPlannedSplit;
import dev.linewise.hadoop.internal.input.OldTextReader;
import dev.linewise.hadoop.internal.input.PlannedSplit;
import dev.linewise.hadoop.internal.input.TextOptions;
import dev.linewise.internal.query.input.InputFile;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.FileInputFormat;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.InvalidInputException;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.task.JobContextImpl;

/**
 * {@link dev.linewise.hadoop.LineNumInputFormat} for the old API, with that API's split sizes.
 *
 * <p>It is no subclass of TextInputFormat, for which Streaming would drop the key and Hive would
 * replace the splits.
 */
public class LineNumInputFormat extends FileInputFormat<LongWritable, Text> {
  private static final String LEAST_SPLIT_SIZE =
      org.apache.hadoop.mapreduce.lib.input.FileInputFormat.SPLIT_MINSIZE;

  public LineNumInputFormat() {}

  @Override
  public InputSplit[] getSplits(JobConf job, int numSplits) throws IOException {
    HadoopStorage storage = new HadoopStorage(job);
    try {
      List<InputFile> files = TextOptions.files(List.of(listStatus(job)), job);
      long goal = files.stream().mapToLong(InputFile::length).sum() / Math.max(1, numSplits);
      return new JobPlanner(context(job), file -> splitSize(job, storage, file, goal))
          .splits(files).stream()
              .map(split -> split instanceof PlannedSplit one ? new OldPlannedSplit(one) : split)
              .toArray(InputSplit[]::new);
    } catch (LinewiseException e) {
      throw Errors.inClient(e);
    }
  }

  @Override
  public RecordReader<LongWritable, Text> getRecordReader(
      InputSplit split, JobConf job, Reporter reporter) throws IOException {
    return new OldTextReader(split, job, reporter);
  }

  @Override
  protected FileStatus[] listStatus(JobConf job) throws IOException {
    try {
      return JobFiles.list(context(job)).toArray(new FileStatus[0]);
    } catch (org.apache.hadoop.mapreduce.lib.input.InvalidInputException e) {
      throw new InvalidInputException(e.getProblems());
    }
  }

  private long splitSize(JobConf job, HadoopStorage storage, InputFile file, long goal) {
    Path path = HadoopStorage.pathOf(file.file());
    long least = Math.max(1, job.getLong(LEAST_SPLIT_SIZE, 1));
    try {
      return isSplitable(storage.fileSystem(path), path)
          ? computeSplitSize(goal, least, storage.blockSize(file.file()))
          : Long.MAX_VALUE;
    } catch (IOException e) {
      throw new DataException(file.name(), e);
    }
  }

  private static JobContext context(JobConf job) {
    return new JobContextImpl(job, new JobID());
  }
}
