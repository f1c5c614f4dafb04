package dev.linewise.spark.internal.port;

import dev.linewise.DataException;
import dev.linewise.internal.column.Batch;
import dev.linewise.internal.query.Rows;
import dev.linewise.spark.internal.port.SparkFormat.Mode;
import dev.linewise.spark.internal.value.FieldVector;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongUnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.sql.execution.vectorized.ConstantColumnVector;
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
  /** Of a reason, what is wrong. The advice after it is in Linewise's own options. */
  private static final Pattern COMPLAINT = Pattern.compile("(?:'[^']*+'|[^;])*+");

  /** What the corrupt-record column and {@code _error} are where no record is bad. */
  private static final ColumnVector NO_TEXT = nulls();

  private final PortedQuery query;
  private final SparkFormat format;
  private final StructType parsed;
  private final boolean converts;
  private final LongUnaryOperator trueLine;
  private final List<FieldVector> vectors = new ArrayList<>();
  private final Map<String, ColumnVector> converted = new HashMap<>();
  private final Map<Integer, String> unsure = new HashMap<>();
  private @Nullable Reparsed reparsed;

  /** {@code trueLine} gives the line in the file of one in the split. */
  public PortedRows(PortedQuery query, ZoneId zone, LongUnaryOperator trueLine) {
    this.query = query;
    this.trueLine = trueLine;
    format = query.format();
    parsed = query.parsed();
    converts = format.converts(parsed);
    if (converts && format.readsWholeRecords()) {
      vectors.add(
          new FieldVector(DataTypes.createStructField("", parsed, true), format.typing(), zone));
    }
    for (int i = 0; converts && i < parsed.size(); i++) {
      if (!format.readsWholeRecords()) {
        vectors.add(new FieldVector(parsed.apply(i), format.typing(), zone));
      }
      converted.put(
          parsed.apply(i).name(),
          format.readsWholeRecords() ? vectors.get(0).getChild(i) : vectors.get(i));
    }
  }

  /**
   * Loads a batch whose columns from {@code first} on are the query's sources. {@code columns}
   * holds those that have a row for each record; afterwards it holds all, and this returns their
   * length.
   */
  public int load(Rows rows, int first, Map<String, ColumnVector> columns) {
    Batch batch = rows.batch();
    unsure.clear();
    format.screen(batch, unsure::putIfAbsent);
    for (int i = 0; i < vectors.size(); i++) {
      FieldVector vector = vectors.get(i);
      format.prepare(batch, rows.column(first + i), vector.dataType(), unsure::putIfAbsent);
      vector.load(rows, first + i, unsure::putIfAbsent);
    }
    vectors.forEach(vector -> vector.publish(batch));
    if (converts && unsure.isEmpty() && batch.nextRejected(0) == batch.size()) {
      query.read().forEach(name -> columns.put(name, converted.getOrDefault(name, NO_TEXT)));
      return batch.selectedCount();
    }
    reparsed = reparsed != null ? reparsed : new Reparsed(query);
    reparsed.clear();
    BitSet again = new BitSet();
    unsure.keySet().forEach(again::set);
    for (int row = 0, shown = 0; row < batch.size(); row++) {
      if (batch.isSelected(row)) {
        if (converts && !again.get(row) && !batch.isRejected(row)) {
          reparsed.keep(shown++);
        } else {
          reparse(reparsed, rows, row, shown++);
        }
      }
    }
    return reparsed.splice(converted, columns);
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
      error =
          complaint(batch.isRejected(row) ? batch.reason(row) : unsure.get(row), result.reason());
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

  private static ColumnVector nulls() {
    var vector = new ConstantColumnVector(1, DataTypes.StringType);
    vector.setNull();
    return vector;
  }

  private static String complaint(@Nullable String reason, String ofSpark) {
    Matcher found = COMPLAINT.matcher(reason == null || reason.isEmpty() ? ofSpark : reason);
    return found.lookingAt() ? found.group() : ofSpark;
  }
}
