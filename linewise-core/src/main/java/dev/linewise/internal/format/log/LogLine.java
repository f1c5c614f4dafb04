package dev.linewise.internal.format.log;

import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.bytes.Words;

/** Finds the fields in a line of one kind of log. One thread uses it at a time. */
abstract class LogLine {
  final int[] starts;
  final int[] ends;

  /** A bit for each field that is read. The others need not be set. */
  int wanted;

  byte[] bytes = {};

  /** The end of the line. */
  int end;

  private int found;

  LogLine(int fields) {
    starts = new int[fields];
    ends = new int[fields];
  }

  /** Sets the fields that the line has, which starts here; false if it is not of this kind. */
  abstract boolean parse(int start);

  final boolean read(byte[] line, int from, int to) {
    bytes = line;
    end = to;
    found = 0;
    return parse(from);
  }

  /** Whether the last line has a field. */
  final boolean found(int field) {
    return (found >> field & 1) != 0;
  }

  final boolean wantsAny(int field, int other) {
    return (wanted & (1 << field | 1 << other)) != 0;
  }

  /** A field that is {@code -} stays missing. */
  final void set(int field, int from, int to) {
    if (!isDash(from, to)) {
      starts[field] = from;
      ends[field] = to;
      found |= 1 << field;
    }
  }

  final boolean isDash(int from, int to) {
    return to - from == 1 && bytes[from] == '-';
  }

  final boolean has(int at, char expected) {
    return at < end && bytes[at] == expected;
  }

  /** The next place of a byte; else the end of the line. */
  final int find(int from, char value) {
    return from < end ? Words.indexOf(bytes, from, end, value) : end;
  }

  final int skipDigits(int from) {
    int at = from;
    while (at < end && Bytes.isDigit(bytes[at])) {
      at++;
    }
    return at;
  }
}
