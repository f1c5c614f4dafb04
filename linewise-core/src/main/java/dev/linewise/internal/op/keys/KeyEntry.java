package dev.linewise.internal.op.keys;

import dev.linewise.internal.bytes.Wire;
import dev.linewise.internal.column.Batch;

/**
 * A record that has a key's value. In a chunk, it follows the bytes of that value.
 *
 * @param file the number of its file
 * @param length of its text
 */
public record KeyEntry(int file, long line, long offset, int length) {
  static void write(int file, Batch batch, int row, Wire.Writer out) {
    out.number(file)
        .number(batch.line(row))
        .number(batch.offset(row))
        .number(batch.end(row) - batch.start(row));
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
