package dev.linewise.hadoop.internal.input;

import static java.util.Objects.requireNonNull;

import dev.linewise.internal.column.Batch;
import dev.linewise.internal.column.Frames;
import dev.linewise.internal.problem.Problem;
import dev.linewise.internal.query.Rows;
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
  private @Nullable TaskBatches batches;
  private int longestLine;

  // The batch, laid out so that a record costs a few loads. Those up to runEnd are all good.
  private Batch batch = new Batch();
  private byte[] bytes = {};
  private int[] starts = {};
  private int[] ends = {};
  private Frames frames = batch.frames();
  private long lineBase;
  private int next;
  private int runEnd;

  @Override
  public void initialize(InputSplit split, TaskAttemptContext context)
      throws IOException, InterruptedException {
    batches = new TaskBatches(split, context);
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
  boolean next(LongWritable line, Text text) throws IOException {
    if (next == runEnd && !nextRun()) {
      return false;
    }
    int row = next++;
    line.set(lineBase + frames.line(row));
    TextCopy.set(text, bytes, starts[row], ends[row] - starts[row]);
    return true;
  }

  /** Moves to the next run of good records, in this batch or a later one. */
  private boolean nextRun() throws IOException {
    TaskBatches from = requireNonNull(batches);
    while (true) {
      for (; next < batch.size(); next++) {
        runEnd = firstBad(next);
        if (runEnd > next) {
          return true;
        }
        if (batch.isSelected(next)) {
          from.skip(
              next,
              Problem.malformed(
                  "the line is too long", "raise " + LineRecordReader.MAX_LINE_LENGTH));
        }
      }
      Rows rows = from.next();
      open(rows == null ? new Batch() : rows.batch());
      if (rows == null) {
        return false;
      }
    }
  }

  private void open(Batch loaded) {
    batch = loaded;
    bytes = batch.bytes();
    frames = batch.frames();
    starts = frames.starts;
    ends = frames.ends;
    lineBase = batch.size() == 0 ? 0 : batch.line(0) - frames.line(0);
    next = 0;
    runEnd = 0;
  }

  private int firstBad(int from) {
    if (batch.selectedCount() == batch.size() && bytes.length <= longestLine) {
      return batch.size();
    }
    int row = from;
    while (row < batch.size() && batch.isSelected(row) && ends[row] - starts[row] <= longestLine) {
      row++;
    }
    return row;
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
    return batches == null ? 0 : batches.progress(Math.max(0, next - 1));
  }

  @Override
  public void close() throws IOException {
    if (batches != null) {
      batches.close();
    }
  }
}
