package dev.linewise.spark.internal.stream;

import dev.linewise.spark.internal.scan.ConstantVectors;
import dev.linewise.spark.internal.scan.FileScan;
import java.io.IOException;
import java.util.Arrays;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.metric.CustomTaskMetric;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.PartitionReader;
import org.apache.spark.sql.connector.read.PartitionReaderFactory;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarBatch;

/**
 * A task of a micro-batch. It brings the readers of its own scan, and fills in the columns that are
 * not used.
 *
 * @param read the columns of the scan
 * @param given those that Spark expects
 */
record StreamTask(
    InputPartition task, PartitionReaderFactory readers, StructType read, StructType given)
    implements InputPartition {
  static InputPartition[] of(FileScan scan, StructType given) {
    PartitionReaderFactory readers = scan.createReaderFactory();
    return Arrays.stream(scan.planInputPartitions())
        .map(task -> new StreamTask(task, readers, scan.readSchema(), given))
        .toArray(InputPartition[]::new);
  }

  @Override
  public String[] preferredLocations() {
    return task.preferredLocations();
  }

  /** What all the tasks of a stream share. */
  record Readers() implements PartitionReaderFactory {
    @Override
    public boolean supportColumnarReads(InputPartition task) {
      return true;
    }

    @Override
    public PartitionReader<ColumnarBatch> createColumnarReader(InputPartition task) {
      return new Reader((StreamTask) task);
    }

    @Override
    public PartitionReader<InternalRow> createReader(InputPartition task) {
      throw new UnsupportedOperationException("the scan is columnar");
    }
  }

  private static final class Reader implements PartitionReader<ColumnarBatch> {
    private final PartitionReader<ColumnarBatch> scan;
    private final ColumnVector[] columns;

    /** The place among those of each of the scan's columns. */
    private final int[] places;

    Reader(StreamTask task) {
      scan = task.readers.createColumnarReader(task.task);
      places = Arrays.stream(task.read.fieldNames()).mapToInt(task.given::fieldIndex).toArray();
      columns =
          Arrays.stream(task.given.fields())
              .map(column -> ConstantVectors.blank(column.dataType()))
              .toArray(ColumnVector[]::new);
    }

    @Override
    public boolean next() throws IOException {
      return scan.next();
    }

    @Override
    public ColumnarBatch get() {
      ColumnarBatch batch = scan.get();
      for (int i = 0; i < places.length; i++) {
        columns[places[i]] = batch.column(i);
      }
      return new ColumnarBatch(columns, batch.numRows());
    }

    @Override
    public CustomTaskMetric[] currentMetricsValues() {
      return scan.currentMetricsValues();
    }

    @Override
    public void close() throws IOException {
      scan.close();
    }
  }
}
