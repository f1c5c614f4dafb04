package dev.linewise.spark.internal.value;

import static java.util.Objects.requireNonNull;

import dev.linewise.internal.column.Batch;
import dev.linewise.internal.column.value.DecimalVector;
import dev.linewise.internal.column.value.FloatingVector;
import dev.linewise.internal.column.value.ListVector;
import dev.linewise.internal.column.value.ParsedVector;
import dev.linewise.internal.column.value.StructVector;
import dev.linewise.internal.column.value.TextVector;
import dev.linewise.internal.column.value.Vector;
import java.math.BigDecimal;
import java.util.Arrays;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarArray;
import org.apache.spark.sql.vectorized.ColumnarMap;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/**
 * One of core's vectors, as Spark reads it. It copies nothing, and is void once the reader has
 * moved on.
 */
public final class VectorView extends ColumnVector {
  private final Vector vector;
  private final VectorView[] children;

  /** The entry of each of Spark's rows; null if they are the same. */
  private int @Nullable [] entries;

  private int size;
  private int[] selected = {};

  public VectorView(DataType type, Vector vector) {
    super(type);
    this.vector = vector;
    if (type instanceof StructType struct) {
      children = new VectorView[struct.size()];
      for (int i = 0; i < children.length; i++) {
        Vector member = ((StructVector) vector).member(i);
        children[i] = new VectorView(struct.fields()[i].dataType(), member);
      }
    } else if (type instanceof ArrayType array) {
      children = new VectorView[] {new VectorView(array.elementType(), list().values())};
    } else if (type instanceof MapType map) {
      VectorView keys = new VectorView(map.keyType(), requireNonNull(list().keys()));
      children = new VectorView[] {keys, new VectorView(map.valueType(), list().values())};
    } else {
      children = new VectorView[0];
    }
  }

  /** Shows the rows of a batch that are selected. */
  public void show(Batch batch) {
    int count = batch.selectedCount();
    if (count == batch.size()) {
      show(count, null);
      return;
    }
    selected = selected.length < count ? new int[batch.size()] : selected;
    for (int i = 0, row = -1; i < count; i++) {
      row = batch.nextSelected(row + 1);
      selected[i] = row;
    }
    show(count, selected);
  }

  /** Shows this many rows, which are these entries, or the first ones if that is null. */
  private void show(int rows, int @Nullable [] shown) {
    size = rows;
    entries = shown;
    for (VectorView child : children) {
      if (vector instanceof ListVector list) {
        child.show(list.valueCount(), null);
      } else {
        child.show(rows, shown);
      }
    }
  }

  private int entry(int row) {
    int[] shown = entries;
    return shown == null ? row : shown[row];
  }

  private ListVector list() {
    return (ListVector) vector;
  }

  @Override
  public boolean isNullAt(int row) {
    // The two usual classes are named so that the call is inlined whatever else a job reads.
    if (vector instanceof ParsedVector words) {
      return words.isNull(entry(row));
    }
    return vector instanceof TextVector text ? text.isNull(entry(row)) : vector.isNull(entry(row));
  }

  @Override
  public boolean hasNull() {
    return numNulls() > 0;
  }

  @Override
  public int numNulls() {
    int nulls = 0;
    for (int row = 0; row < size; row++) {
      nulls += isNullAt(row) ? 1 : 0;
    }
    return nulls;
  }

  @Override
  public boolean getBoolean(int row) {
    return getLong(row) != 0;
  }

  @Override
  public byte getByte(int row) {
    return (byte) getLong(row);
  }

  @Override
  public short getShort(int row) {
    return (short) getLong(row);
  }

  @Override
  public int getInt(int row) {
    return (int) getLong(row);
  }

  @Override
  public long getLong(int row) {
    return ((ParsedVector) vector).getLong(entry(row));
  }

  @Override
  public float getFloat(int row) {
    return (float) getDouble(row);
  }

  @Override
  public double getDouble(int row) {
    return ((FloatingVector) vector).getDouble(entry(row));
  }

  // Spark's own vectors give null for a null entry of an object type, and some callers rely on it.

  @Override
  public @Nullable Decimal getDecimal(int row, int precision, int scale) {
    if (isNullAt(row)) {
      return null;
    }
    BigDecimal wide = ((DecimalVector) vector).wide(entry(row));
    return wide != null
        ? Decimal.apply(wide, precision, scale)
        : Decimal.createUnsafe(getLong(row), precision, scale);
  }

  @Override
  public @Nullable UTF8String getUTF8String(int row) {
    TextVector text = (TextVector) vector;
    int entry = entry(row);
    int start = text.start(entry);
    return start < 0 ? null : UTF8String.fromBytes(text.bytes(), start, text.end(entry) - start);
  }

  @Override
  public byte @Nullable [] getBinary(int row) {
    TextVector text = (TextVector) vector;
    int entry = entry(row);
    int start = text.start(entry);
    return start < 0 ? null : Arrays.copyOfRange(text.bytes(), start, text.end(entry));
  }

  @Override
  public @Nullable ColumnarArray getArray(int row) {
    int entry = entry(row);
    return list().isNull(entry)
        ? null
        : new ColumnarArray(children[0], list().offset(entry), list().length(entry));
  }

  @Override
  public @Nullable ColumnarMap getMap(int row) {
    int entry = entry(row);
    return list().isNull(entry)
        ? null
        : new ColumnarMap(children[0], children[1], list().offset(entry), list().length(entry));
  }

  @Override
  public ColumnVector getChild(int index) {
    return children[index];
  }

  @Override
  public void close() {}
}
