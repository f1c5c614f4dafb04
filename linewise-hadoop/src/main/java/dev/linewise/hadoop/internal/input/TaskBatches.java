package dev.linewise.hadoop.internal.input;

import static java.util.Objects.requireNonNull;

import dev.linewise.LinewiseException;
import dev.linewise.Option;
import dev.linewise.UsageException;
import dev.linewise.hadoop.LinewiseCounter;
import dev.linewise.hadoop.internal.HadoopStorage;
import dev.linewise.hadoop.internal.SplitRejects;
import dev.linewise.internal.column.Batch;
import dev.linewise.internal.exec.split.Split;
import dev.linewise.internal.exec.split.SplitReader;
import dev.linewise.internal.problem.OptionSyntax;
import dev.linewise.internal.problem.Problem;
import dev.linewise.internal.query.Query;
import dev.linewise.internal.query.Rows;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormatCounter;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The batches of one task's splits, with the task's progress, counters and rejects. */
final class TaskBatches implements Closeable {
  private static final Logger LOG = LoggerFactory.getLogger(TaskBatches.class);

  /** One of the task's splits, while it is read. */
  private record Part(Split split, SplitReader reader, SplitRejects rejects) {}

  private final InputSplit split;
  private final TaskAttemptContext context;
  private final HadoopStorage storage;
  private final int partCount;
  private final double bytes;
  private int nextPart;
  private long bytesDone;
  private @Nullable Part part;
  private Batch batch = new Batch();
  private boolean failed;
  private float progressAtBatch;
  private float progressPerRecord;

  TaskBatches(InputSplit split, TaskAttemptContext context)
      throws IOException, InterruptedException {
    this.split = split;
    this.context = context;
    storage = new HadoopStorage(context.getConfiguration());
    partCount = split instanceof Planned.Carrier own ? own.planned().parts().size() : 1;
    bytes = (double) Math.max(1, split.getLength());
  }

  /** The next batch, which may hold no good record; null after the last. */
  @Nullable Rows next() throws IOException {
    failed = true;
    try {
      while (part != null || nextPart < partCount) {
        Part open = part == null ? openPart(nextPart++) : part;
        Rows rows = open == null ? null : load(open);
        if (rows != null) {
          failed = false;
          return rows;
        }
      }
    } catch (LinewiseException e) {
      throw Errors.inTask(e, context.getTaskAttemptID());
    }
    progressAtBatch = 1;
    progressPerRecord = 0;
    return null;
  }

  /** Makes a record of the batch a bad one that is skipped, whatever {@code on-error} says. */
  void skip(int row, Problem problem) throws IOException {
    Part open = requireNonNull(part);
    try {
      open.rejects.accept(
          problem.at(
              open.split.file().name(), batch.line(row), batch.text(row), OptionSyntax.HADOOP));
    } catch (LinewiseException e) {
      failed = true;
      throw Errors.inTask(e, context.getTaskAttemptID());
    }
  }

  /** The part of the task's bytes that lies before a record of the batch, from 0 to 1. */
  float progress(int row) {
    return progressAtBatch + progressPerRecord * row;
  }

  @Override
  public void close() throws IOException {
    Part open = part;
    try {
      if (open != null && !failed && (batch.skipsBadRecords() || open.rejects.count() > 0)) {
        finishEarly(open);
      }
    } catch (LinewiseException e) {
      throw Errors.inTask(e, context.getTaskAttemptID());
    } finally {
      closePart();
    }
  }

  /**
   * For a mapper that stopped early. The reader reports a batch's bad records when it leaves the
   * batch, and a list of rejects is published only whole.
   */
  private void finishEarly(Part open) throws IOException {
    if (open.split.file().options().isSet(Option.REJECTS)) {
      while (open.reader.next() != null) {
        context.progress();
      }
      open.rejects.commit();
    } else if (batch.selectedCount() < batch.size()) {
      open.reader.next();
    }
  }

  private @Nullable Rows load(Part open) throws IOException {
    context.progress();
    Rows rows = open.reader.next();
    long length = split instanceof PackedSplit pack ? pack.getLength(nextPart - 1) : (long) bytes;
    if (rows == null) {
      open.rejects.commit();
      bytesDone += length;
      closePart();
      return null;
    }
    batch = rows.batch();
    // Hadoop asks for the progress after every record, so it is a straight line within a batch.
    double first = batch.size() == 0 ? 0 : open.reader.progress(batch.offset(0));
    double last = open.reader.progress(open.reader.position().offset());
    progressAtBatch = (float) ((bytesDone + first * length) / bytes);
    progressPerRecord = (float) ((last - first) * length / bytes / Math.max(1, batch.size()));
    return rows;
  }

  private @Nullable Part openPart(int index) throws IOException {
    Configuration conf = context.getConfiguration();
    Split next;
    if (split instanceof Planned.Carrier own) {
      next = Split.fromBytes(own.planned().parts().get(index), storage);
    } else if (split instanceof FileSplit plain) {
      next = PlainSplits.number(plain, conf, storage);
    } else {
      throw new UsageException("a " + split.getClass().getName() + " is no split of a file");
    }
    if (next == null) {
      return null;
    }
    if (split instanceof PackedSplit pack) {
      // Where mappers find their file under CombineFileInputFormat.
      conf.set(MRJobConfig.MAP_INPUT_FILE, pack.getPath(index).toString());
      conf.setLong(MRJobConfig.MAP_INPUT_START, pack.getOffset(index));
      // Despite its name, this constant is the key of the length.
      conf.setLong(MRJobConfig.MAP_INPUT_PATH, pack.getLength(index));
    }
    SplitRejects rejects = new SplitRejects(next, storage);
    part = new Part(next, new SplitReader(next, Query.of(List.of()), rejects), rejects);
    return part;
  }

  private void closePart() throws IOException {
    Part open = part;
    part = null;
    if (open == null) {
      return;
    }
    long skipped = open.rejects.count();
    if (skipped > 0) {
      count(LinewiseCounter.SKIPPED_RECORDS, skipped);
      // Spark has no counters for InputFormats.
      LOG.warn("{}: skipped {} bad records", open.split.file().name(), skipped);
    }
    // Hadoop itself counts what its own file systems read for a FileSplit.
    if (split instanceof PackedSplit
        || HadoopStorage.isLocal(open.split.file().file().location())) {
      count(FileInputFormatCounter.BYTES_READ, open.split.file().bytesRead());
    }
    try {
      open.rejects.close();
    } finally {
      open.reader.close();
    }
  }

  private void count(Enum<?> name, long amount) {
    Counter counter = context.getCounter(name);
    if (counter != null) {
      counter.increment(amount);
    }
  }
}
