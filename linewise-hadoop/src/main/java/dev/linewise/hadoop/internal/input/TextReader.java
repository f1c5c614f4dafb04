package dev.linewise.hadoop.internal.input;

import static java.util.Objects.requireNonNull;

import dev.linewise.internal.format.Batch;
import java.io.IOException;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.input.LineRecordReader;
import org.jspecify.annotations.Nullable;

/** Reads each record's first line number and its text. */
public final class TextReader extends RecordReader<LongWritable, Text> {
  private final LongWritable key = new LongWritable();
  private final Text value = new Text();
  private @Nullable TaskRecords records;
  private int longestLine;

  @Override
  public void initialize(InputSplit split, TaskAttemptContext context)
      throws IOException, InterruptedException {
    records = new TaskRecords(split, context);
    // TextInputFormat keeps the lines that, with their LF, are shorter than this.
    int limit =
        context.getConfiguration().getInt(LineRecordReader.MAX_LINE_LENGTH, Integer.MAX_VALUE);
    longestLine = limit - 2;
  }

  @Override
  public boolean nextKeyValue() throws IOException {
    return next(key, value);
  }

  /** Reads the next record into a caller's objects; false after the last. */
  public boolean next(LongWritable line, Text text) throws IOException {
    TaskRecords from = requireNonNull(records);
    while (from.next()) {
      Batch batch = from.batch();
      int start = batch.start(from.index());
      int length = batch.end(from.index()) - start;
      if (length <= longestLine) {
        line.set(from.line());
        text.set(batch.bytes(), start, length);
        return true;
      }
      from.skip("the line is too long; raise " + LineRecordReader.MAX_LINE_LENGTH);
    }
    return false;
  }

  @Override
  public LongWritable getCurrentKey() {
    return key;
  }

  @Override
  public Text getCurrentValue() {
    return value;
  }

  @Override
  public float getProgress() {
    return records == null ? 0 : records.progress();
  }

  @Override
  public void close() throws IOException {
    if (records != null) {
      records.close();
    }
  }
}
