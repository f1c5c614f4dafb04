package dev.linewise.internal.column.value;

import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.column.Column;
import dev.linewise.internal.column.ValueKind;
import dev.linewise.internal.problem.Texts;
import org.jspecify.annotations.Nullable;

/** Strings, as slices of the batch's own bytes. An empty one is not null. */
public final class TextVector extends ScalarVector {
  private byte[] bytes = {};
  private int[] starts = {};
  private int[] ends = {};

  TextVector(Schema.Field field) {
    super(field);
  }

  @Override
  void loadSlices(Loading loading, Column slices, int count, int @Nullable [] rows) {
    bytes = loading.batch().bytes();
    starts = slices.starts;
    ends = slices.ends;
    if (loading.converter().typing().rules() == Typing.Rules.SPARK_JSON) {
      for (int entry = 0; entry < count; entry++) {
        int row = rows == null ? entry : rows[entry];
        if (!isNull(entry) && !loading.batch().isRejected(row) && isRewritten(slices, entry)) {
          String text = Texts.quoted(Bytes.string(bytes, starts[entry], ends[entry]));
          refuse(loading, row, text + " is no JSON string; give the column its own type");
        }
      }
    }
  }

  /** Whether Spark may spell this JSON value anew to make a string of it. */
  private boolean isRewritten(Column slices, int entry) {
    ValueKind kind = slices.kind(entry);
    return kind != ValueKind.TEXT
        && kind != ValueKind.BOOLEAN
        && !Converter.holdsOnly("", bytes, starts[entry], ends[entry]);
  }

  @Override
  public boolean isNull(int entry) {
    return starts[entry] == Column.MISSING;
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
}
