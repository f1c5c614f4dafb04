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

  /** The number that a word's first 1 to 8 bytes spell; negative if they are not all digits. */
  public static long parseIfDigits(long word, int length) {
    long values = align(word, length);
    return (((values + ABOVE_NINE) | values) & HIGH_BITS) != 0 ? -1 : combine(values);
  }

  /** A word's first 1 to 8 bytes, moved to its end, as values of digits with zeros in front. */
  public static long align(long word, int length) {
    return (word ^ ZEROS) << (-8 * length);
  }

  /**
   * Turns {@link #align aligned} words into their numbers times {@code unit}. Each must be digits
   * with the mark before its last {@code places}, or with none if that is 0. If one is not, this
   * returns false and the words are spoilt.
   */
  public static boolean parseAll(long[] words, int from, int to, int mark, int places, long unit) {
    long atMark = places == 0 ? 0 : 1L << (56 - 8 * places);
    long markValue = (mark ^ '0') * atMark;
    long limits = ABOVE_NINE + 9 * atMark;
    long beforeMark = Math.max(0, atMark - 1);
    long faults = 0;
    for (int i = from; i < to; i++) {
      long values = words[i] ^ markValue;
      faults |= (values + limits) | values;
      // The digits before the mark move up by a byte, into its place.
      words[i] = combine(values + 255 * (values & beforeMark)) * unit;
    }
    return (faults & HIGH_BITS) == 0;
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
}
