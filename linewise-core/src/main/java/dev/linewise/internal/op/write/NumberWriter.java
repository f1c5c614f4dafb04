package dev.linewise.internal.op.write;

import dev.linewise.internal.bytes.Digits;
import dev.linewise.internal.bytes.Words;

/**
 * Writes numbers that are not negative. Positions rise slowly, so it keeps all but the last three
 * digits of the number before.
 */
final class NumberWriter {
  /** The most bytes that a write touches. */
  static final int ROOM = 32;

  private static final long EIGHT_DIGITS = 100_000_000;
  private static final int[] THREE_DIGITS = new int[1000];

  static {
    for (int number = 0; number < THREE_DIGITS.length; number++) {
      THREE_DIGITS[number] = (int) (Digits.spell(number) >>> 40);
    }
  }

  /** The last whole thousand, if its digits are kept; else so that no number is near it. */
  private long thousand = -1000;

  private long digits;
  private int length;

  /** Returns where the digits end. */
  int write(long number, byte[] target, int at) {
    long rest = number - thousand;
    if (rest < 0 || rest >= 1000) {
      return writeAnew(number, target, at);
    }
    Words.set(target, at, digits);
    Words.set(target, at + length, THREE_DIGITS[(int) rest]);
    return at + length + 3;
  }

  private int writeAnew(long number, byte[] target, int at) {
    int end = spell(number, target, at);
    if (end - at > 3 && end - at <= 3 + Long.BYTES) {
      thousand = number - number % 1000;
      digits = Words.get(target, at);
      length = end - at - 3;
    }
    return end;
  }

  static int spell(long number, byte[] target, int at) {
    if (number >= EIGHT_DIGITS) {
      int end = spell(number / EIGHT_DIGITS, target, at);
      Words.set(target, end, Digits.spell((int) (number % EIGHT_DIGITS)));
      return end + 8;
    }
    long digits = Digits.spell((int) number);
    int zeros = Digits.leadingZeros(digits);
    Words.set(target, at, digits >>> (8 * zeros));
    return at + 8 - zeros;
  }
}
