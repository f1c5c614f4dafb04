package dev.linewise.hadoop.internal.input;

import static java.util.Objects.requireNonNull;

import dev.linewise.LineRecord;
import dev.linewise.internal.op.record.RecordView;
import dev.linewise.internal.query.Rows;
import java.io.IOException;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.jspecify.annotations.Nullable;

/** Reads each record's first line number, and a view that decodes its fields on demand. */
public final class FieldReader extends RecordReader<LongWritable, LineRecord> {
  private final LongWritable key = new LongWritable();
  private final RecordView record = new PrintableView();
  private @Nullable TaskBatches batches;

  @Override
  public void initialize(InputSplit split, TaskAttemptContext context)
      throws IOException, InterruptedException {
    batches = new TaskBatches(split, context);
  }

  @Override
  public boolean nextKeyValue() throws IOException {
    while (!record.advance()) {
      Rows rows = requireNonNull(batches).next();
      if (rows == null) {
        return false;
      }
      record.open(rows);
    }
    key.set(record.line());
    return true;
  }

  @Override
  public LongWritable getCurrentKey() {
    return key;
  }

  @Override
  public LineRecord getCurrentValue() {
    return record;
  }

  @Override
  public float getProgress() {
    return batches == null ? 0 : batches.progress(record.index());
  }

  @Override
  public void close() throws IOException {
    if (batches != null) {
      batches.close();
    }
  }

  /** Prints as the record's text, which is what an identity mapper then writes. */
  private static final class PrintableView extends RecordView {
    @Override
    public String toString() {
      return text();
    }
  }
}
