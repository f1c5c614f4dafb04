package dev.linewise.internal.format.fixedwidth;

import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.format.Batch;
import dev.linewise.internal.format.Column;
import dev.linewise.internal.format.FieldDecoder;
import java.util.List;

/**
 * Takes values out of lines, without their padding. A column that a line does not reach is missing.
 */
final class FixedWidthDecoder implements FieldDecoder {
  private final int[] starts;
  private final int[] indexes;
  private final boolean raw;

  FixedWidthDecoder(Widths widths, List<String> names, boolean raw) {
    starts = widths.starts();
    indexes = names.stream().mapToInt(widths.fields()::indexOf).toArray();
    this.raw = raw;
  }

  @Override
  public void decode(Batch batch, Column[] columns) {
    byte[] bytes = batch.bytes();
    for (int row = 0; row < batch.size(); row++) {
      int lineEnd = batch.end(row);
      int end = batch.start(row);
      int passed = 0;
      for (int i = 0; i < indexes.length; i++) {
        int before = starts[indexes[i]];
        int start =
            before < passed
                ? Widths.advance(bytes, batch.start(row), lineEnd, before, raw)
                : Widths.advance(bytes, end, lineEnd, before - passed, raw);
        passed = starts[indexes[i] + 1];
        end = Widths.advance(bytes, start, lineEnd, passed - before, raw);
        if (start == lineEnd) {
          columns[i].setMissing(row);
        } else {
          int value = Bytes.skipBlanks(bytes, start, end);
          columns[i].set(row, value, Bytes.trimBlanks(bytes, value, end));
        }
      }
    }
  }
}
