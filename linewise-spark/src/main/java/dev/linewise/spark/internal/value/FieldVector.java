package dev.linewise.spark.internal.value;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.linewise.internal.bytes.Texts;
import dev.linewise.internal.format.Batch;
import dev.linewise.internal.format.Column;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarArray;
import org.apache.spark.sql.vectorized.ColumnarMap;
import org.apache.spark.unsafe.types.UTF8String;

/** One column of a batch, as Spark reads it. It is void once the reader has moved on. */
public abstract class FieldVector extends ColumnVector {
  private final StructField field;
  private final Column spelled = new Column();
  private int size;

  FieldVector(StructField field) {
    super(field.dataType());
    this.field = field;
  }

  /** Takes a value from each record, and rejects the records whose value does not fit. */
  public final void load(Batch batch, Column column) {
    if (column.numeric) {
      loadNumbers(batch, column);
      return;
    }
    loadSlices(batch, column);
    for (int record = 0; !field.nullable() && record < batch.size(); record++) {
      if (batch.isSelected(record) && isNullAt(record)) {
        batch.reject(
            record, Texts.quoted(field.name()) + " has no value; drop NOT NULL from the schema");
      }
    }
  }

  /** Shows a row for each record that is not rejected. Call it once all columns are loaded. */
  public final void publish(Batch batch) {
    size = batch.selectedCount();
    for (int record = 0, row = 0; size < batch.size() && row < size; record++) {
      if (batch.isSelected(record)) {
        move(record, row++);
      }
    }
  }

  abstract void loadSlices(Batch batch, Column column);

  /** Positions are read as any other type through their digits. */
  void loadNumbers(Batch batch, Column column) {
    spelled.reserveSlices(batch.size());
    for (int record = 0; record < batch.size(); record++) {
      byte[] digits = Long.toString(column.numbers[record]).getBytes(US_ASCII);
      spelled.set(record, batch.free(), batch.free() + digits.length);
      batch.append(digits, 0, digits.length);
    }
    loadSlices(batch, spelled);
  }

  /** Puts a record's value at an earlier row, without changing core's column, which is shared. */
  abstract void move(int record, int row);

  final StructField field() {
    return field;
  }

  @Override
  public final boolean hasNull() {
    return numNulls() > 0;
  }

  @Override
  public final int numNulls() {
    int nulls = 0;
    for (int row = 0; row < size; row++) {
      nulls += isNullAt(row) ? 1 : 0;
    }
    return nulls;
  }

  @Override
  public final void close() {}

  @Override
  public boolean getBoolean(int index) {
    throw otherType();
  }

  @Override
  public byte getByte(int index) {
    throw otherType();
  }

  @Override
  public short getShort(int index) {
    throw otherType();
  }

  @Override
  public int getInt(int index) {
    throw otherType();
  }

  @Override
  public long getLong(int index) {
    throw otherType();
  }

  @Override
  public float getFloat(int index) {
    throw otherType();
  }

  @Override
  public double getDouble(int index) {
    throw otherType();
  }

  @Override
  public UTF8String getUTF8String(int index) {
    throw otherType();
  }

  @Override
  public byte[] getBinary(int index) {
    throw otherType();
  }

  @Override
  public ColumnarArray getArray(int index) {
    throw otherType();
  }

  @Override
  public ColumnarMap getMap(int index) {
    throw otherType();
  }

  @Override
  public ColumnVector getChild(int index) {
    throw otherType();
  }

  @Override
  public Decimal getDecimal(int index, int precision, int scale) {
    throw otherType();
  }

  private UnsupportedOperationException otherType() {
    return new UnsupportedOperationException(field.name() + " is " + type.sql());
  }
}
