package dev.linewise.spark.internal.value;

import dev.linewise.internal.format.Batch;
import dev.linewise.internal.format.Column;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.StructField;

/** Values of any type that fits in 64 bits. */
final class WordVector extends ParsedVector {
  private final ValueParser parser;
  private long[] words = {};
  private boolean borrowed;

  WordVector(StructField field, ValueParser parser) {
    super(field);
    this.parser = parser;
  }

  @Override
  void loadNumbers(Batch batch, Column column) {
    if (type.equals(DataTypes.LongType)) {
      words = column.numbers;
      borrowed = true;
      clearNulls();
    } else {
      super.loadNumbers(batch, column);
    }
  }

  @Override
  void reserve(int records) {
    if (borrowed || words.length < records) {
      words = new long[records];
      borrowed = false;
    }
  }

  @Override
  void parse(int record, byte[] bytes, int from, int to) {
    words[record] = parser.parse(bytes, from, to);
  }

  @Override
  void moveValue(int record, int row) {
    if (borrowed) {
      words = words.clone();
      borrowed = false;
    }
    words[row] = words[record];
  }

  @Override
  public boolean getBoolean(int row) {
    return words[row] != 0;
  }

  @Override
  public byte getByte(int row) {
    return (byte) words[row];
  }

  @Override
  public short getShort(int row) {
    return (short) words[row];
  }

  @Override
  public int getInt(int row) {
    return (int) words[row];
  }

  @Override
  public long getLong(int row) {
    return words[row];
  }

  @Override
  public float getFloat(int row) {
    return (float) getDouble(row);
  }

  @Override
  public double getDouble(int row) {
    return Double.longBitsToDouble(words[row]);
  }

  @Override
  public Decimal getDecimal(int row, int precision, int scale) {
    return Decimal.createUnsafe(words[row], precision, scale);
  }
}
