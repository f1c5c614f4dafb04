package dev.linewise.spark.internal.port;

import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarArray;
import org.apache.spark.sql.vectorized.ColumnarMap;
import org.apache.spark.unsafe.types.UTF8String;

/** Rows that each come from one of two vectors. It copies nothing. */
final class SplicedVector extends ColumnVector {
  private final ColumnVector first;
  private final ColumnVector second;
  private final int[] entries;
  private final int size;
  private final Map<Integer, ColumnVector> children = new HashMap<>();

  /** An entry is a row of {@code first} or, with its bits inverted, of {@code second}. */
  SplicedVector(ColumnVector first, ColumnVector second, int[] entries, int size) {
    super(first.dataType());
    this.first = first;
    this.second = second;
    this.entries = entries;
    this.size = size;
  }

  private ColumnVector vector(int row) {
    return entries[row] < 0 ? second : first;
  }

  private int entry(int row) {
    return entries[row] < 0 ? ~entries[row] : entries[row];
  }

  @Override
  public boolean isNullAt(int row) {
    return vector(row).isNullAt(entry(row));
  }

  @Override
  public boolean hasNull() {
    return numNulls() > 0;
  }

  @Override
  public int numNulls() {
    return (int) IntStream.range(0, size).filter(this::isNullAt).count();
  }

  @Override
  public boolean getBoolean(int row) {
    return vector(row).getBoolean(entry(row));
  }

  @Override
  public byte getByte(int row) {
    return vector(row).getByte(entry(row));
  }

  @Override
  public short getShort(int row) {
    return vector(row).getShort(entry(row));
  }

  @Override
  public int getInt(int row) {
    return vector(row).getInt(entry(row));
  }

  @Override
  public long getLong(int row) {
    return vector(row).getLong(entry(row));
  }

  @Override
  public float getFloat(int row) {
    return vector(row).getFloat(entry(row));
  }

  @Override
  public double getDouble(int row) {
    return vector(row).getDouble(entry(row));
  }

  @Override
  public Decimal getDecimal(int row, int precision, int scale) {
    return vector(row).getDecimal(entry(row), precision, scale);
  }

  @Override
  public UTF8String getUTF8String(int row) {
    return vector(row).getUTF8String(entry(row));
  }

  @Override
  public byte[] getBinary(int row) {
    return vector(row).getBinary(entry(row));
  }

  @Override
  public ColumnarArray getArray(int row) {
    return vector(row).getArray(entry(row));
  }

  @Override
  public ColumnarMap getMap(int row) {
    return vector(row).getMap(entry(row));
  }

  @Override
  public ColumnVector getChild(int index) {
    return children.computeIfAbsent(
        index, i -> new SplicedVector(first.getChild(i), second.getChild(i), entries, size));
  }

  @Override
  public void close() {}
}
