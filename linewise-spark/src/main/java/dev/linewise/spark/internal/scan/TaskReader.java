package dev.linewise.spark.internal.scan;

import static java.util.Objects.requireNonNull;

import dev.linewise.DataException;
import dev.linewise.hadoop.internal.HadoopStorage;
import dev.linewise.internal.exec.split.Split;
import dev.linewise.internal.problem.Texts;
import dev.linewise.spark.internal.files.ListedFile;
import java.util.List;
import java.util.Map;
import org.apache.spark.rdd.InputFileBlockHolder;
import org.apache.spark.sql.connector.metric.CustomTaskMetric;
import org.apache.spark.sql.connector.read.PartitionReader;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads the splits of one task in turn. */
final class TaskReader implements PartitionReader<ColumnarBatch> {
  private static final Logger LOG = LoggerFactory.getLogger(TaskReader.class);
  private static final CustomTaskMetric[] NO_METRICS = {};

  private final SparkQuery query;
  private final Map<String, List<Span>> listedRejects;
  private final Task task;
  private final HadoopStorage storage;
  private @Nullable SplitScan current;
  private String fileName = "";
  private int opened;
  private long rowsWanted;
  private long skippedBefore;

  TaskReader(
      SparkQuery query, Map<String, List<Span>> listedRejects, Task task, HadoopStorage storage) {
    this.query = query;
    this.listedRejects = listedRejects;
    this.storage = storage;
    this.task = task;
    rowsWanted = query.limit();
  }

  @Override
  public boolean next() {
    while (true) {
      try {
        if (current != null && current.next()) {
          rowsWanted -= get().numRows();
          return true;
        }
        close();
        if (rowsWanted <= 0 || opened == task.pieces().size()) {
          return false;
        }
        open(opened++);
      } catch (DataException e) {
        query.ignored().pass(e);
        close();
      }
    }
  }

  private void open(int index) {
    Split split = Split.fromBytes(task.pieces().get(index), storage);
    fileName = split.file().name();
    InputFileBlockHolder.set(ListedFile.uri(split.file().file()), split.from(), split.length());
    RejectLists rejects = new RejectLists(split.file(), listedRejects);
    current = new SplitScan(query, split, task.constants().get(index), rowsWanted, rejects);
  }

  @Override
  public ColumnarBatch get() {
    return requireNonNull(current).batch();
  }

  @Override
  public CustomTaskMetric[] currentMetricsValues() {
    long skipped = skippedBefore + (current == null ? 0 : current.skipped());
    // Spark asks after every batch, and merging a metric costs more than a small batch does.
    return skipped == 0 ? NO_METRICS : new CustomTaskMetric[] {new SkippedMetric.Count(skipped)};
  }

  /** Closes the current split, if there is one. */
  @Override
  public void close() {
    try (SplitScan open = current) {
      current = null;
      InputFileBlockHolder.unset();
      if (open != null && open.skipped() > 0) {
        skippedBefore += open.skipped();
        LOG.warn("{}: bad records skipped: {}", Texts.printable(fileName), open.skipped());
      }
    }
  }
}
