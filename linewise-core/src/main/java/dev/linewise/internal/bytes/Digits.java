package dev.linewise.internal.bytes;

import static dev.linewise.internal.bytes.Words.HIGH_BITS;
import static dev.linewise.internal.bytes.Words.LOW_BITS;
import static dev.linewise.internal.bytes.Words.ONES;

/** Reads and writes the decimal digits of a word, all eight at a step. */
public final class Digits {
  private static final long ZEROS = '0' * ONES;

  /** Added to the value of a digit, it carries into the high bit only from 10 up. */
  private static final long ABOVE_NINE = 0x76 * ONES;

  private static final byte[] HEX = new byte[256];

  static {
    for (int i = 0; i < HEX.length; i++) {
      HEX[i] = (byte) Character.digit(i, 16);
    }
  }

  private Digits() {}

  /** The value of a hex digit; -1 for any other byte. */
  public static int hex(byte digit) {
    return HEX[digit & 0xff];
  }

  /** How many of a word's first bytes are digits, 0 to 8. */
  public static int leading(long word) {
    long values = word ^ ZEROS;
    return Words.firstByte((((values & LOW_BITS) + ABOVE_NINE) | values) & HIGH_BITS);
  }

  /** The number that a word's first {@code count} bytes spell; they are 0 to 8 digits. */
  public static long parse(long word, int count) {
    int shift = 32 - 4 * count;
    return combine((word & (0x0f * ONES)) << shift << shift);
  }

  /** The number that 1 to 18 bytes of a padded array spell; negative if they are not all digits. */
  public static long parseRun(byte[] bytes, int from, int to) {
    int head = ((to - from - 1) & 7) + 1;
    long digits = align(Words.get(bytes, from), head);
    long nonDigits = (digits + ABOVE_NINE) | digits;
    long value = combine(digits);
    if (to - from > 16) {
      digits = Words.get(bytes, to - 16) ^ ZEROS;
      nonDigits |= (digits + ABOVE_NINE) | digits;
      value = value * 100_000_000 + combine(digits);
    }
    if (to - from > 8) {
      digits = Words.get(bytes, to - 8) ^ ZEROS;
      nonDigits |= (digits + ABOVE_NINE) | digits;
      value = value * 100_000_000 + combine(digits);
    }
    return (nonDigits & HIGH_BITS) != 0 ? -1 : value;
  }

  /** A word's first 1 to 8 bytes, moved to its end, as values of digits with zeros in front. */
  private static long align(long word, int length) {
    return (word ^ ZEROS) << (-8 * length);
  }

  /**
   * Sets the value of each slice to its number times {@code unit}. Each must have up to eight
   * bytes, all digits but for the mark before its last {@code places}, of which there is at least
   * one. If one is not so, or is missing, this returns false and the values are spoilt.
   */
  public static boolean parseFixed(
      byte[] bytes,
      int[] starts,
      int[] ends,
      int from,
      int to,
      int mark,
      int places,
      long unit,
      long[] values) {
    long atMark = 1L << (56 - 8 * places);
    long markValue = (mark ^ '0') * atMark;
    long limits = ABOVE_NINE + 9 * atMark;
    long beforeMark = atMark - 1;
    long nonDigits = 0;
    for (int i = from; i < to; i++) {
      int length = ends[i] - starts[i];
      if (length < 1 || length > 8) {
        return false;
      }
      long digits = align(Words.get(bytes, starts[i]), length) ^ markValue;
      nonDigits |= (digits + limits) | digits;
      // The digits before the mark move up by a byte, into its place.
      values[i] = combine(digits + 255 * (digits & beforeMark), unit);
    }
    return (nonDigits & HIGH_BITS) == 0;
  }

  /** As {@link #parseFixed}, for slices without a mark. */
  public static boolean parseWhole(
      byte[] bytes, int[] starts, int[] ends, int from, int to, long unit, long[] values) {
    long nonDigits = 0;
    for (int i = from; i < to; i++) {
      int length = ends[i] - starts[i];
      if (length < 1 || length > 8) {
        return false;
      }
      long digits = align(Words.get(bytes, starts[i]), length);
      nonDigits |= (digits + ABOVE_NINE) | digits;
      values[i] = combine(digits, unit);
    }
    return (nonDigits & HIGH_BITS) == 0;
  }

  /**
   * Aligns slices that are a minus sign and at most eight digits with the mark among them, leaving
   * out sign and mark. A slice's shape is twice its digits after the mark, plus 1 if it has the
   * sign; shapes count from index 0. Returns false if some slice has another length, or ends in the
   * array's first word.
   */
  public static boolean alignVaried(
      byte[] bytes,
      int[] starts,
      int[] ends,
      int from,
      int to,
      int mark,
      long[] words,
      byte[] shapes) {
    long marks = Words.pattern(mark);
    int counts = 0;
    for (int i = from; i < to; i++) {
      int start = starts[i];
      int end = ends[i];
      if (end <= Long.BYTES) {
        return false;
      }
      int negative = Words.startsWith(bytes[start], '-');
      int length = end - start - negative;
      long last = Words.get(bytes, end - 8);
      long differences = last ^ marks;
      long atMark =
          ~(((differences & LOW_BITS) + LOW_BITS) | differences)
              & (HIGH_BITS << (64 - 8 * Math.min(8, length)));
      long hasMark = (atMark | -atMark) >>> 63;
      // The bytes up to the mark come from a byte earlier, which closes its gap.
      long joined = last ^ ((last ^ Words.get(bytes, end - 9)) & ((atMark << 1) - hasMark));
      int count = length - (int) hasMark;
      counts |= count - 1;
      words[i] = (joined ^ ZEROS) & (-1L << (-8 * count));
      shapes[i - from] = (byte) (((Long.numberOfLeadingZeros(atMark) >>> 2) & 14) | negative);
    }
    return counts >>> 3 == 0;
  }

  /**
   * Turns such words into their numbers times the unit of their shape; false if one is not all
   * digits.
   */
  public static boolean parseVaried(long[] words, int from, int to, byte[] shapes, long[] units) {
    long nonDigits = 0;
    for (int i = from; i < to; i++) {
      long values = words[i];
      nonDigits |= (values + ABOVE_NINE) | values;
      words[i] = combine(values) * units[shapes[i - from] & (units.length - 1)];
    }
    return (nonDigits & HIGH_BITS) == 0;
  }

  /** The eight digits of a number below 100,000,000, with zeros in front. */
  public static long spell(int number) {
    long fours = number / 10_000 | (long) (number % 10_000) << 32;
    long hundreds = ((fours * 10_486) >>> 20) & 0x0000007f0000007fL;
    long twos = hundreds | (fours - 100 * hundreds) << 16;
    long tens = ((twos * 103) >>> 10) & 0x000f000f000f000fL;
    return (tens | (twos - 10 * tens) << 8) + ZEROS;
  }

  /** How many of a word's first seven bytes, which are digits, are zeros in front. */
  public static int leadingZeros(long digits) {
    return Words.firstByte((digits ^ ZEROS) | Long.MIN_VALUE);
  }

  /** Makes one number of eight digit values, by joining neighbours three times. */
  private static long combine(long digits) {
    long value = ((digits * (1 + (10 << 8))) >>> 8) & 0x00ff00ff00ff00ffL;
    value = ((value * (1 + (100 << 16))) >>> 16) & 0x0000ffff0000ffffL;
    return (value * (1 + (10000L << 32))) >>> 32;
  }

  /** As {@link #combine(long)}, times a unit, for the same cost. */
  private static long combine(long digits, long unit) {
    long fours = (((digits * (1 + (10 << 8))) >>> 8) & 0x00ff00ff00ff00ffL) * (1 + (100 << 16));
    return ((fours >>> 16) & 0xffff) * (10_000 * unit) + (fours >>> 48) * unit;
  }
}
