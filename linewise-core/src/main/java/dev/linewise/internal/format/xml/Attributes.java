package dev.linewise.internal.format.xml;

import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.bytes.Words;

/** Steps through the attributes of a start tag, whose values need no quotes. */
final class Attributes {
  private final byte[] bytes;
  private final int end;
  private int at;

  int nameStart;
  int nameEnd;
  int valueStart;
  int valueEnd;

  /** Stands before the first attribute of the tag {@code [start, end)}. */
  Attributes(byte[] bytes, int start, int end) {
    this.bytes = bytes;
    this.end = bytes[end - 1] == '>' ? end - 1 : end;
    at = Tag.nameEnd(bytes, start + 1, end);
  }

  /** Whether a tag ends in {@code />}, and the slash is no part of a value, as in a bare URL. */
  static boolean closesItself(byte[] bytes, int end) {
    if (!RecordTags.isEmptyTag(bytes, end)) {
      return false;
    }
    int at = end - 3;
    while (!Bytes.isSpace(bytes[at]) && "<=\"'".indexOf(bytes[at]) < 0) {
      at--;
    }
    return bytes[at] != '=';
  }

  /** Moves to the next attribute that has a value; false if there is none. */
  boolean next() {
    while (at < end) {
      nameStart = at;
      nameEnd = Tag.nameEnd(bytes, at, end);
      at = Bytes.skipSpace(bytes, Math.max(nameEnd, at + 1), end);
      if (nameEnd > nameStart && at < end && bytes[at] == '=') {
        readValue(Bytes.skipSpace(bytes, at + 1, end));
        return true;
      }
    }
    return false;
  }

  private void readValue(int start) {
    if (start < end && (bytes[start] == '"' || bytes[start] == '\'')) {
      valueStart = start + 1;
      valueEnd = Words.indexOf(bytes, valueStart, end, bytes[start]);
    } else {
      valueStart = start;
      valueEnd = start;
      while (valueEnd < end && !Bytes.isSpace(bytes[valueEnd])) {
        valueEnd++;
      }
    }
    at = valueEnd + 1;
  }
}
