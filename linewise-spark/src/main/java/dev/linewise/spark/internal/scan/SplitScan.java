package dev.linewise.spark.internal.scan;

import dev.linewise.internal.column.Batch;
import dev.linewise.internal.column.value.Typing;
import dev.linewise.internal.exec.split.Split;
import dev.linewise.internal.exec.split.SplitReader;
import dev.linewise.internal.query.Rows;
import dev.linewise.internal.query.input.InputFile;
import dev.linewise.spark.internal.port.PortedQuery;
import dev.linewise.spark.internal.port.PortedRows;
import dev.linewise.spark.internal.value.FieldVector;
import java.io.Closeable;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/** Reads one split, and shows each of core's batches as one of Spark's. */
final class SplitScan implements Closeable {
  private final FieldVector[] vectors;
  private final int published;
  private final @Nullable PortedRows ported;
  private final String[] order;
  private final Map<String, ColumnVector> columns;
  private final RejectLists rejects;
  private final SplitReader reader;
  private final long lastRecord;
  private ColumnarBatch output = new ColumnarBatch(new ColumnVector[0]);
  private long rowsWanted;
  private boolean done;

  SplitScan(
      SparkQuery query, Split split, InternalRow constants, long rowsWanted, RejectLists rejects) {
    this.rowsWanted = rowsWanted;
    this.rejects = rejects;
    InputFile file = split.file();
    query.requireSomeField(file);
    vectors =
        query.loaded(file).stream()
            .map(field -> new FieldVector(field.column(), Typing.EXACT, query.zone()))
            .toArray(FieldVector[]::new);
    published = query.output().size();
    order = query.schema().fieldNames();
    columns = ConstantVectors.of(query.constants(), constants);
    for (int i = 0; i < published; i++) {
      columns.put(query.output().get(i).column().name(), vectors[i]);
    }
    lastRecord = query.lastRecord(file);
    reader = new SplitReader(split, query.selection(file), bad -> {});
    PortedQuery port = query.ported();
    ported = port == null ? null : new PortedRows(port, query.zone(), reader::trueLine);
  }

  /** Loads the next batch that has rows; false if there is none. */
  boolean next() {
    output.setNumRows(0);
    while (!done && output.numRows() == 0) {
      Rows rows = reader.next();
      done = rows == null || load(rows);
      // Spark may never ask for another batch.
      if (done) {
        rejects.flush();
      }
    }
    return output.numRows() > 0;
  }

  ColumnarBatch batch() {
    return output;
  }

  long skipped() {
    return rejects.count();
  }

  /** True if no later batch is wanted. */
  private boolean load(Rows rows) {
    Batch batch = rows.batch();
    convert(rows);
    if (ported == null && batch.keepsBadRecords() && batch.nextRejected(0) < batch.size()) {
      // A value that did not fit has made its row bad, in the columns before it as well.
      rows.showErrors();
      convert(rows);
    }
    for (int i = 0; i < published; i++) {
      vectors[i].publish(batch);
    }
    rejects.add(batch);
    Map<String, ColumnVector> shown = ported == null ? columns : new HashMap<>(columns);
    int size = ported == null ? batch.selectedCount() : ported.load(rows, vectors.length, shown);
    ColumnVector[] ordered = new ColumnVector[order.length];
    Arrays.setAll(ordered, i -> shown.get(order[i]));
    output = new ColumnarBatch(ordered, size);
    rowsWanted -= size;
    return rowsWanted <= 0 || passedLastRecord(batch);
  }

  /**
   * Whether the last wanted record has been read. Of a batch that ends in a failure, only the rows
   * before that count.
   */
  private boolean passedLastRecord(Batch batch) {
    return batch.failure("") == null
        ? batch.nextNumber() > lastRecord
        : batch.size() > 0 && batch.number(batch.size() - 1) >= lastRecord;
  }

  private void convert(Rows rows) {
    for (int i = 0; i < vectors.length; i++) {
      vectors[i].load(rows, i);
    }
  }

  @Override
  public void close() {
    reader.close();
  }
}
