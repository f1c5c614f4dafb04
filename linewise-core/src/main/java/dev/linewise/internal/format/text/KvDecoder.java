package dev.linewise.internal.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.bytes.Words;
import dev.linewise.internal.column.Batch;
import dev.linewise.internal.column.Column;
import dev.linewise.internal.column.Frames;
import dev.linewise.internal.format.Delimiters;
import dev.linewise.internal.format.FieldDecoder;

/** Divides each line at its first delimiter. */
final class KvDecoder implements FieldDecoder {
  private final byte[] delimiter;
  private final boolean whitespace;
  private final int keyIndex;
  private final int valueIndex;
  private final Column unwanted = new Column();

  /** An index is that of the field's column, or -1 if the field is not asked for. */
  KvDecoder(String delimiter, int keyIndex, int valueIndex) {
    this.delimiter = delimiter.getBytes(UTF_8);
    this.whitespace = delimiter.equals(Delimiters.WHITESPACE);
    this.keyIndex = keyIndex;
    this.valueIndex = valueIndex;
  }

  @Override
  public void decode(Batch batch, Column[] columns) {
    if (columns.length == 0) {
      return;
    }
    unwanted.reserveSlices(batch.size());
    Column keys = keyIndex < 0 ? unwanted : columns[keyIndex];
    Column values = valueIndex < 0 ? unwanted : columns[valueIndex];
    byte[] bytes = batch.bytes();
    if (delimiter.length == 1) {
      splitAtByte(bytes, batch.frames(), batch.size(), keys, values);
      return;
    }
    for (int row = 0, size = batch.size(); row < size; row++) {
      int start = batch.start(row);
      int end = batch.end(row);
      int keyEnd;
      int value;
      if (whitespace) {
        start = Bytes.skipBlanks(bytes, start, end);
        keyEnd = start;
        while (keyEnd < end && !Bytes.isBlank(bytes[keyEnd])) {
          keyEnd++;
        }
        value = Bytes.skipBlanks(bytes, keyEnd, end);
      } else {
        keyEnd = Bytes.indexOf(bytes, start, end, delimiter);
        value = Math.min(end, keyEnd + delimiter.length);
      }
      keys.set(row, start, keyEnd);
      values.set(row, value, end);
    }
  }

  private void splitAtByte(byte[] bytes, Frames lines, int size, Column keys, Column values) {
    System.arraycopy(lines.starts, 0, keys.starts, 0, size);
    System.arraycopy(lines.ends, 0, values.ends, 0, size);
    byte value = delimiter[0];
    int[] ends = lines.ends;
    for (int i = 0; i < size; i++) {
      int keyEnd = Words.indexOf(bytes, keys.starts[i], ends[i], value);
      keys.ends[i] = keyEnd;
      values.starts[i] = Math.min(ends[i], keyEnd + 1);
    }
  }
}
