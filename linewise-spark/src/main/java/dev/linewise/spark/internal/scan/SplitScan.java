package dev.linewise.spark.internal.scan;

import dev.linewise.internal.column.Batch;
import dev.linewise.internal.exec.split.Split;
import dev.linewise.internal.exec.split.SplitReader;
import dev.linewise.internal.query.Rows;
import dev.linewise.internal.query.input.InputFile;
import dev.linewise.spark.internal.port.PortedQuery;
import dev.linewise.spark.internal.port.PortedRows;
import dev.linewise.spark.internal.value.VectorView;
import java.io.Closeable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/** Reads one split, and shows each of core's batches as one of Spark's. */
final class SplitScan implements Closeable {
  private final SparkQuery query;
  private final List<VectorView> views = new ArrayList<>();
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
    this.query = query;
    order = query.schema().fieldNames();
    columns = ConstantVectors.of(query.constants(), constants);

    lastRecord = query.lastRecord(file);
    reader = new SplitReader(split, query.queryOf(file), bad -> {});
    PortedQuery port = query.ported();
    ported =
        port == null ? null : new PortedRows(port, query.loaded(file).size(), reader::trueLine);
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
    // The query is bound once for a split, so its vectors stay the same.
    for (int i = views.size(); i < query.output().size(); i++) {
      StructField column = query.output().get(i).column();
      views.add(new VectorView(column.dataType(), rows.vector(i)));
      columns.put(column.name(), views.get(i));
    }
    views.forEach(view -> view.show(batch));
    rejects.add(batch);
    Map<String, ColumnVector> shown = ported == null ? columns : new HashMap<>(columns);
    int size = ported == null ? batch.selectedCount() : ported.load(rows, shown);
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

  @Override
  public void close() {
    reader.close();
  }
}
