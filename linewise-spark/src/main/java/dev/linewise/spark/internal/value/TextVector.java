package dev.linewise.spark.internal.value;

import dev.linewise.internal.format.Batch;
import dev.linewise.internal.format.Column;
import java.util.Arrays;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.unsafe.types.UTF8String;

/** Strings that point into the batch's own bytes. */
final class TextVector extends FieldVector {
  private byte[] bytes = {};
  private int[] starts = {};
  private int[] ends = {};
  private boolean borrowed;

  TextVector(StructField field) {
    super(field);
  }

  @Override
  void loadSlices(Batch batch, Column column) {
    bytes = batch.bytes();
    starts = column.starts;
    ends = column.ends;
    borrowed = true;
  }

  @Override
  void move(int record, int row) {
    if (borrowed) {
      starts = starts.clone();
      ends = ends.clone();
      borrowed = false;
    }
    starts[row] = starts[record];
    ends[row] = ends[record];
  }

  @Override
  public boolean isNullAt(int row) {
    return starts[row] == Column.MISSING;
  }

  @Override
  public UTF8String getUTF8String(int row) {
    return UTF8String.fromBytes(bytes, starts[row], ends[row] - starts[row]);
  }

  @Override
  public byte[] getBinary(int row) {
    return Arrays.copyOfRange(bytes, starts[row], ends[row]);
  }
}
