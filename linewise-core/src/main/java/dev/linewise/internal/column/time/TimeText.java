package dev.linewise.internal.column.time;

import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.bytes.DigitPairs;
import dev.linewise.internal.bytes.Words;
import dev.linewise.internal.column.number.Numbers;

/** A place in the text of a time, which moves on as its parts are taken. */
final class TimeText {
  /** In place of a number that is not there. */
  static final int NONE = -1;

  byte[] bytes = {};
  int at;
  int end;

  void open(byte[] text, int from, int to) {
    bytes = text;
    at = from;
    end = to;
  }

  boolean take(int expected) {
    boolean found = at < end && bytes[at] == expected;
    at += found ? 1 : 0;
    return found;
  }

  int number(int fewestDigits, int mostDigits) {
    int start = at;
    int value = 0;
    while (at - start < mostDigits && isAtDigit()) {
      value = 10 * value + (bytes[at++] - '0');
    }
    return at - start < fewestDigits ? NONE : value;
  }

  /** The digits of a fraction of a second, as nanoseconds; negative if there are none. */
  int nanos(int mostDigits) {
    int start = at;
    int value = number(1, mostDigits);
    return value * (int) Numbers.powerOfTen(9 - (at - start));
  }

  /**
   * What {@link DigitPairs#parse} gives for eight bytes at this distance; negative if the text ends
   * sooner.
   */
  long pairsAhead(int distance, DigitPairs layout) {
    return end - at - distance < Long.BYTES ? NONE : layout.parse(Words.get(bytes, at + distance));
  }

  boolean isAtDigit() {
    return at < end && Bytes.isDigit(bytes[at]);
  }
}
