package dev.linewise.internal.column.value;

import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.column.Batch;
import dev.linewise.internal.column.Column;
import dev.linewise.internal.column.ValueKind;
import org.jspecify.annotations.Nullable;

/** Values that are parsed from text. Space around one is ignored, and an empty one is null. */
abstract sealed class ParsedVector extends ScalarVector permits WordVector, WideDecimalVector {
  private final boolean isTime;
  private boolean[] nulls = {};
  private boolean anyNull;

  ParsedVector(Schema.Field field) {
    super(field);
    isTime = field.type().isTime();
  }

  /** Makes room for this many values. */
  abstract void reserve(int entries);

  /** Keeps a value, or throws {@link ConversionException}. */
  abstract void parse(Converter converter, int entry, byte[] bytes, int from, int to);

  @Override
  final void loadSlices(Loading loading, Column slices, int count, int @Nullable [] rows) {
    if (nulls.length < count) {
      nulls = new boolean[count + count / 4];
    }
    reserve(nulls.length);
    anyNull = false;
    Batch batch = loading.batch();
    Converter converter = loading.converter();
    boolean json = converter.typing().rules() == Typing.Rules.SPARK_JSON;
    boolean strict = !converter.typing().trims();
    byte[] bytes = batch.bytes();
    for (int entry = 0; entry < count; entry++) {
      int row = rows == null ? entry : rows[entry];
      boolean held = row < batch.size() && !batch.isRejected(row) && !slices.isMissing(entry);
      if (held) {
        int from = Bytes.skipSpace(bytes, slices.starts[entry], slices.ends[entry]);
        int to = Bytes.trimSpace(bytes, from, slices.ends[entry]);
        try {
          if (strict) {
            requirePlain(bytes, slices, entry, to - from, json);
          }
          held = from < to;
          if (held) {
            parse(converter, entry, bytes, from, to);
          }
        } catch (ConversionException e) {
          if (e.isAmbiguous() && converter.typing().isExact()) {
            batch.fail(row, placed(e.reason()));
          } else {
            refuse(loading, row, e.reason());
          }
          held = false;
        }
      }
      nulls[entry] = !held;
      anyNull |= !held;
    }
  }

  /** Throws unless a value is written as the rules for Spark's CSV or JSON want it. */
  private void requirePlain(byte[] bytes, Column slices, int entry, int trimmed, boolean json) {
    int start = slices.starts[entry];
    int end = slices.ends[entry];
    if (json && ((slices.kind(entry) == ValueKind.TEXT) != isTime || start == end)) {
      String complaint = isTime ? "is no time in quotes" : "is a JSON string";
      throw ConversionException.of(bytes, start, end, complaint + "; read the column as STRING");
    }
    if (trimmed < end - start) {
      throw ConversionException.of(bytes, start, end, "has space around it; read it as STRING");
    }
  }

  final void clearNulls() {
    anyNull = false;
  }

  @Override
  public final boolean isNull(int entry) {
    return anyNull && nulls[entry];
  }
}
