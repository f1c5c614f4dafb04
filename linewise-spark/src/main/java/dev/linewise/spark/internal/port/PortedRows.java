package dev.linewise.spark.internal.port;

import dev.linewise.DataException;
import dev.linewise.internal.column.Batch;
import dev.linewise.internal.problem.Problem;
import dev.linewise.internal.query.Rows;
import dev.linewise.spark.internal.port.SparkFormat.Mode;
import dev.linewise.spark.internal.scan.ConstantVectors;
import dev.linewise.spark.internal.value.VectorView;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongUnaryOperator;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/**
 * Makes Spark's rows of the batches of one split. Records that Linewise is not sure of are read by
 * Spark's parser, and the rows that it gives, which may be none or several, take their place.
 */
public final class PortedRows {

  /** What the corrupt-record column and {@code _error} are where no record is bad. */
  private static final ColumnVector NO_TEXT = ConstantVectors.blank(DataTypes.StringType);

  private final PortedQuery query;
  private final SparkFormat format;
  private final StructType parsed;
  private final boolean converts;
  private final int first;
  private final LongUnaryOperator trueLine;
  private final List<VectorView> views = new ArrayList<>();
  private final Map<String, ColumnVector> converted = new HashMap<>();

  private @Nullable Reparsed reparsed;

  /**
   * @param first the index of the first of the query's fields in core's
   * @param trueLine gives the line in the file of one in the split
   */
  public PortedRows(PortedQuery query, int first, LongUnaryOperator trueLine) {
    this.query = query;
    this.first = first;
    this.trueLine = trueLine;
    format = query.format();
    parsed = query.parsed();
    converts = format.converts(parsed);
  }

  /**
   * Loads a batch, in which the rows that Linewise is not sure of are rejected. {@code columns}
   * holds those that have a row for each record; afterwards it holds all, and this returns their
   * length.
   */
  public int load(Rows rows, Map<String, ColumnVector> columns) {
    Batch batch = rows.batch();
    if (converts && views.isEmpty()) {
      addViews(rows);
    }
    views.forEach(view -> view.show(batch));
    if (converts && batch.nextRejected(0) == batch.size()) {
      query.read().forEach(name -> columns.put(name, converted.getOrDefault(name, NO_TEXT)));
      return batch.selectedCount();
    }
    reparsed = reparsed != null ? reparsed : new Reparsed(query);
    reparsed.clear();
    for (int row = 0, shown = 0; row < batch.size(); row++) {
      if (batch.isSelected(row)) {
        if (converts && !batch.isRejected(row)) {
          reparsed.keep(shown++);
        } else {
          reparse(reparsed, rows, row, shown++);
        }
      }
    }
    return reparsed.splice(converted, columns);
  }

  private void addViews(Rows rows) {
    boolean whole = format.readsWholeRecords();
    if (whole) {
      views.add(new VectorView(parsed, rows.vector(first)));
    }
    for (int i = 0; i < parsed.size(); i++) {
      if (!whole) {
        views.add(new VectorView(parsed.apply(i).dataType(), rows.vector(first + i)));
      }
      converted.put(parsed.apply(i).name(), whole ? views.get(0).getChild(i) : views.get(i));
    }
  }

  private void reparse(Reparsed out, Rows rows, int row, int shown) {
    Batch batch = rows.batch();
    UTF8String record =
        UTF8String.fromBytes(batch.bytes(), batch.start(row), batch.end(row) - batch.start(row));
    String misframing = format.misframing(record);
    if (misframing != null) {
      throw failure(rows, row, misframing);
    }
    Reparsed.Result result = out.parse(record);
    String error = null;
    if (result.reason() != null) {
      Problem own = batch.problem(row);
      error = own == null || own.what().isEmpty() ? result.reason() : own.complaint();
      if (query.mode() == Mode.FAILFAST) {
        throw failure(
            rows,
            row,
            error
                + "; correct it, "
                + format.advice()
                + "or set mode to PERMISSIVE or DROPMALFORMED");
      }
    }
    if (error == null || query.mode() == Mode.PERMISSIVE) {
      out.add(shown, result.rows(), record, error);
    }
  }

  private DataException failure(Rows rows, int row, String reason) {
    return new DataException(
        rows.file().name(), trueLine.applyAsLong(rows.batch().line(row)), reason);
  }
}
