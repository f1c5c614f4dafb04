package dev.linewise.internal.column.value;

import dev.linewise.internal.column.Column;

/** Strings, as slices of the batch's own bytes. An empty one is not null. */
public final class TextVector extends ScalarVector {
  private byte[] bytes = {};
  private int[] starts = {};
  private int[] ends = {};
  private Column slices = new Column();

  TextVector(Schema.Field field, Conversion conversion) {
    super(field, conversion);
  }

  @Override
  void take(Column texts) {
    bytes = batch().bytes();
    starts = texts.starts;
    ends = texts.ends;
    slices = texts;
  }

  @Override
  public boolean isNull(int entry) {
    return starts[entry] == Column.MISSING;
  }

  @Override
  public void setNull(int entry) {
    starts[entry] = Column.MISSING;
    ends[entry] = Column.MISSING;
  }

  public byte[] bytes() {
    return bytes;
  }

  public int start(int entry) {
    return starts[entry];
  }

  public int end(int entry) {
    return ends[entry];
  }

  /** The values with their kinds. */
  public Column slices() {
    return slices;
  }
}
