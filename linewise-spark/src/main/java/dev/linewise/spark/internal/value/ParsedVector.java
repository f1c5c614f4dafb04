package dev.linewise.spark.internal.value;

import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.bytes.Texts;
import dev.linewise.internal.format.Batch;
import dev.linewise.internal.format.Column;
import org.apache.spark.sql.types.StructField;

/** Values that are parsed from text. Space around one is ignored, and an empty one is null. */
abstract class ParsedVector extends FieldVector {
  private boolean[] nulls = {};
  private boolean anyNull;

  ParsedVector(StructField field) {
    super(field);
  }

  /** Makes room for this many values. */
  abstract void reserve(int records);

  /** Keeps a record's value, or throws {@link Misfit}. */
  abstract void parse(int record, byte[] bytes, int from, int to);

  abstract void moveValue(int record, int row);

  @Override
  final void loadSlices(Batch batch, Column column) {
    if (nulls.length < batch.size()) {
      nulls = new boolean[column.starts.length];
    }
    reserve(nulls.length);
    anyNull = false;
    byte[] bytes = batch.bytes();
    for (int record = 0; record < batch.size(); record++) {
      if (batch.isSelected(record)) {
        load(batch, record, bytes, column.starts[record], column.ends[record]);
      }
    }
  }

  private void load(Batch batch, int record, byte[] bytes, int start, int end) {
    int from = Bytes.skipSpace(bytes, start, end);
    int to = Bytes.trimSpace(bytes, from, end);
    nulls[record] = from == to;
    if (from == to) {
      anyNull = true;
      return;
    }
    try {
      parse(record, bytes, from, to);
    } catch (Misfit e) {
      batch.reject(record, reason(Bytes.string(bytes, from, to), e));
    }
  }

  private String reason(String value, Misfit misfit) {
    return "in the "
        + type.sql()
        + " column "
        + Texts.quoted(field().name())
        + ", "
        + misfit.reason(value);
  }

  final void clearNulls() {
    anyNull = false;
  }

  @Override
  final void move(int record, int row) {
    if (anyNull) {
      nulls[row] = nulls[record];
    }
    moveValue(record, row);
  }

  @Override
  public final boolean isNullAt(int row) {
    return anyNull && nulls[row];
  }
}
