package dev.linewise.internal.format.csv;

import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.bytes.Words;
import dev.linewise.internal.column.Frames;

/** A view of one cell: the slice of its value, inside any quotes and still with its escapes. */
final class Cell {
  private static final String DUMP_ESCAPES = "tnrbfv0Z";
  private static final String DUMP_ESCAPED = "\t\n\r\b\f\013\0\032";

  private final CsvDialect dialect;
  byte[] bytes = {};
  int start;
  int end;
  boolean quoted;

  Cell(CsvDialect dialect) {
    this.dialect = dialect;
  }

  Cell of(byte[] bytes, Frames frames, int row, int index) {
    this.bytes = bytes;
    start = dialect.cellStart(bytes, frames, row, index);
    end = CsvDialect.cellEnd(frames, row, index);
    int first = Bytes.skipBlanks(bytes, start, end);
    quoted = first < end && bytes[first] == dialect.quote && dialect.opensCell(bytes, start, first);
    if (quoted) {
      start = first + 1;
      end = Math.max(start, Bytes.trimBlanks(bytes, start, end) - 1);
    } else if (dialect.spaced) {
      end = Bytes.trimBlanks(bytes, start, end);
    }
    return this;
  }

  /** Leaves the blanks around the value out. */
  Cell trim() {
    start = Bytes.skipBlanks(bytes, start, end);
    end = Bytes.trimBlanks(bytes, start, end);
    return this;
  }

  boolean isEmpty() {
    return start == end;
  }

  boolean holds(char value) {
    return Words.indexOf(bytes, start, end, value) < end;
  }

  /** Whether it is a dump's {@code \N}. */
  boolean isNull() {
    return dialect.dump
        && end - start == 2
        && bytes[start] == dialect.escape
        && bytes[start + 1] == 'N';
  }

  /** Whether the value may differ from the slice. */
  boolean hasEscapes() {
    return (quoted && Words.indexOf(bytes, start, end, dialect.quote) < end)
        || ((quoted || dialect.dump)
            && dialect.escape != CsvDialect.NONE
            && Words.indexOf(bytes, start, end, dialect.escape) < end);
  }

  /** Copies the value, which is no longer than the slice, and returns where the copy ends. */
  int unescape(byte[] target, int targetStart) {
    int out = targetStart;
    for (int at = start; at < end; at++) {
      byte value = bytes[at];
      if (at + 1 < end && dialect.dump && value == dialect.escape) {
        boolean hex = bytes[at + 1] == 'x';
        int code = hex ? code(at + 2, 2, 16) : code(at + 1, 3, 8);
        int named = DUMP_ESCAPES.indexOf(bytes[at + 1]);
        value =
            code >= 0
                ? (byte) code
                : named >= 0 ? (byte) DUMP_ESCAPED.charAt(named) : bytes[at + 1];
        at += code >= 0 ? 3 : 1;
      } else if (at + 1 < end && quoted && dialect.escapesNext(bytes, at)) {
        value = bytes[++at];
      }
      target[out++] = value;
    }
    return out;
  }

  String text() {
    byte[] value = new byte[end - start];
    return Bytes.string(value, 0, unescape(value, 0));
  }

  /** The byte that so many digits spell; -1 if they are not there. */
  private int code(int from, int digits, int radix) {
    int code = 0;
    for (int at = from; at < from + digits; at++) {
      int digit = at < end ? Character.digit(bytes[at], radix) : -1;
      if (digit < 0) {
        return -1;
      }
      code = code * radix + digit;
    }
    return code > 0xff ? -1 : code;
  }
}
