package dev.linewise.spark.internal.scan;

import static java.util.Objects.requireNonNull;

import dev.linewise.hadoop.internal.HadoopStorage;
import dev.linewise.internal.bytes.Texts;
import dev.linewise.internal.read.Split;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Iterator;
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

  private final Query query;
  private final Iterator<byte[]> splits;
  private final HadoopStorage store;
  private @Nullable SplitScan current;
  private String fileName = "";
  private long rowsWanted;
  private long skippedBefore;

  TaskReader(Query query, Task task, HadoopStorage store) {
    this.query = query;
    this.store = store;
    splits = task.pieces().iterator();
    rowsWanted = query.limit();
  }

  @Override
  public boolean next() {
    while (current == null || !current.next()) {
      close();
      if (rowsWanted <= 0 || !splits.hasNext()) {
        return false;
      }
      Split split = Split.fromBytes(splits.next(), store);
      fileName = split.file().name();
      InputFileBlockHolder.set(fileName, split.from(), split.length());
      current = new SplitScan(query, split, rowsWanted, store);
    }
    rowsWanted -= get().numRows();
    return true;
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
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
