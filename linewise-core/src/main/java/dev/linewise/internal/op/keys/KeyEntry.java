package dev.linewise.internal.op.keys;

import dev.linewise.internal.bytes.Wire;
import dev.linewise.internal.column.Batch;

/**
 * A record that has a key's value. In a chunk, it follows the bytes of that value.
 *
 * @param file the number of its file
 * @param length the length of its text
 */
public record KeyEntry(int file, long line, long offset, int length) {
  /** The most bytes that one takes. */
  static final int LONGEST = 4 * Wire.LONGEST_NUMBER;

  /** Writes that of a row, and returns where it ends. */
  static int write(int file, Batch batch, int row, byte[] target, int from) {
    int at = Wire.put(file, target, from);
    at = Wire.put(batch.line(row), target, at);
    at = Wire.put(batch.offset(row), target, at);
    return Wire.put(batch.end(row) - batch.start(row), target, at);
  }

  Wire.Writer write(Wire.Writer out) {
    return out.number(file).number(line).number(offset).number(length);
  }

  static KeyEntry read(Wire.Reader in) {
    return new KeyEntry(in.count(), in.number(), in.number(), in.count());
  }

  /** Passes over one, and returns its file. */
  static int skip(Wire.Reader in) {
    int file = in.count();
    in.skipNumbers(3);
    return file;
  }

  boolean isBefore(KeyEntry other) {
    return file != other.file ? file < other.file : offset < other.offset;
  }
}
