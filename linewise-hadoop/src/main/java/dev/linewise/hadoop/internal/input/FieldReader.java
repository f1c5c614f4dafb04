package dev.linewise.hadoop.internal.input;

import static java.util.Objects.requireNonNull;

import dev.linewise.LineRecord;
import java.io.IOException;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.jspecify.annotations.Nullable;

/** Reads each record's first line number, and a view that decodes its fields on demand. */
public final class FieldReader extends RecordReader<LongWritable, LineRecord> {
  private final LongWritable key = new LongWritable();
  private @Nullable TaskRecords records;

  @Override
  public void initialize(InputSplit split, TaskAttemptContext context)
      throws IOException, InterruptedException {
    records = new TaskRecords(split, context);
  }

  @Override
  public boolean nextKeyValue() throws IOException {
    TaskRecords from = requireNonNull(records);
    if (!from.next()) {
      return false;
    }
    key.set(from.line());
    return true;
  }

  @Override
  public LongWritable getCurrentKey() {
    return key;
  }

  @Override
  public LineRecord getCurrentValue() {
    return requireNonNull(records);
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
