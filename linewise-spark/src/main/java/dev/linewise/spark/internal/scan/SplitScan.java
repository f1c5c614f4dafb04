package dev.linewise.spark.internal.scan;

import dev.linewise.hadoop.internal.HadoopStorage;
import dev.linewise.hadoop.internal.SplitRejects;
import dev.linewise.internal.format.Batch;
import dev.linewise.internal.input.InputFile;
import dev.linewise.internal.read.Rows;
import dev.linewise.internal.read.Split;
import dev.linewise.internal.read.SplitReader;
import dev.linewise.internal.value.Typing;
import dev.linewise.spark.internal.value.FieldVector;
import java.io.Closeable;
import java.io.IOException;
import java.util.Arrays;
import java.util.Map;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarBatch;

/** Reads one split, and shows each of core's batches as one of Spark's. */
final class SplitScan implements Closeable {
  private final InputFile file;
  private final FieldVector[] vectors;
  private final int published;
  private final ColumnarBatch output;
  private final SplitRejects rejects;
  private final SplitReader reader;
  private final long lastRecord;
  private long rowsWanted;
  private boolean done;

  SplitScan(Query query, Split split, InternalRow constants, long rowsWanted, HadoopStorage store) {
    this.rowsWanted = rowsWanted;
    file = split.file();
    query.requireSomeField(file);
    vectors =
        query.loaded(file).stream()
            .map(field -> new FieldVector(field.column(), Typing.EXACT, query.zone()))
            .toArray(FieldVector[]::new);
    published = query.output().size();
    Map<String, ColumnVector> columns = ConstantVectors.of(query.constants(), constants);
    for (int i = 0; i < published; i++) {
      columns.put(query.output().get(i).column().name(), vectors[i]);
    }
    output =
        new ColumnarBatch(
            Arrays.stream(query.schema().fieldNames())
                .map(columns::get)
                .toArray(ColumnVector[]::new));
    lastRecord = query.lastRecord(file);
    rejects = new SplitRejects(split, store);
    reader = new SplitReader(split, query.selection(file), rejects);
  }

  /** Loads the next batch that has rows; false if there is none. */
  boolean next() {
    output.setNumRows(0);
    while (!done && output.numRows() == 0) {
      Rows rows = reader.next();
      done = rows == null || load(rows);
      // Spark may never ask for another batch.
      reader.reportSkipped();
      if (done) {
        rejects.commit();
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
    for (int i = 0; i < vectors.length; i++) {
      vectors[i].load(rows, i);
    }
    for (int i = 0; i < published; i++) {
      vectors[i].publish(batch);
    }
    output.setNumRows(batch.selectedCount());
    rowsWanted -= batch.selectedCount();
    return rowsWanted <= 0 || batch.nextNumber() > lastRecord;
  }

  @Override
  public void close() throws IOException {
    try (rejects) {
      reader.close();
    }
  }
}
