package dev.linewise.internal.format.text;

import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.column.Batch;
import dev.linewise.internal.column.Column;
import dev.linewise.internal.format.FieldDecoder;
import java.util.List;

/**
 * Takes values out of lines, without their padding. A column that a line does not reach is missing.
 */
final class FixedWidthDecoder implements FieldDecoder {
  private final int[] starts;
  private final int[] indexes;
  private final Ruler ruler;

  FixedWidthDecoder(Widths widths, List<String> names, Ruler ruler) {
    starts = widths.starts();
    indexes = names.stream().mapToInt(widths.fields()::indexOf).toArray();
    this.ruler = ruler;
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
                ? advance(bytes, batch.start(row), lineEnd, before)
                : advance(bytes, end, lineEnd, before - passed);
        passed = starts[indexes[i] + 1];
        end = advance(bytes, start, lineEnd, passed - before);
        if (start == lineEnd) {
          columns[i].setMissing(row);
        } else {
          int value = Bytes.skipBlanks(bytes, start, end);
          columns[i].set(row, value, Bytes.trimBlanks(bytes, value, end));
        }
      }
    }
  }

  private int advance(byte[] bytes, int from, int lineEnd, int width) {
    int place = ruler.advance(bytes, from, lineEnd, width);
    return place < 0 ? lineEnd : place;
  }
}
