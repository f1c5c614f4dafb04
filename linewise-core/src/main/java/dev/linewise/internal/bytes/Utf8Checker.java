package dev.linewise.internal.bytes;

import static dev.linewise.internal.bytes.Words.HIGH_BITS;
import static dev.linewise.internal.bytes.Words.LOW_BITS;
import static dev.linewise.internal.bytes.Words.ONES;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;

/**
 * Finds bytes that are not UTF-8. One thread uses it at a time.
 *
 * <p>It gathers the words that are not ASCII, which in most text are few, and tests those with no
 * branch on a byte. Only where that finds a fault is the JDK's decoder asked for its place.
 */
public final class Utf8Checker {
  private static final int STRETCH = 4096;

  private long[] gathered = {};

  /** The first invalid place in {@code [from, to)} of a padded array; {@code to} if none is. */
  public int firstInvalid(byte[] bytes, int from, int to) {
    for (int at = Words.firstNonAscii(bytes, from, to); at < to; ) {
      int end = Math.min(to, at + STRETCH);
      while (end < to && end > at + STRETCH - 3 && (bytes[end] & 0xc0) == 0x80) {
        end--;
      }
      if (!isValid(gather(bytes, at, end))) {
        return decodedUpTo(bytes, at, Math.min(to, end + 4));
      }
      at = Words.firstNonAscii(bytes, end, to);
    }
    return to;
  }

  /**
   * Copies the words that are not ASCII, and those that follow one which may end inside a
   * character. They are valid just if the whole is. Returns their number; a zero follows them.
   */
  private int gather(byte[] bytes, int from, int to) {
    if (gathered.length == 0) {
      gathered = new long[2 * STRETCH / 8];
    }
    long[] target = gathered;
    int count = 0;
    long before = 0;
    int words = (to - from) / 8;
    for (int i = 0; i < words; i++) {
      long word = Words.get(bytes, from + 8 * i);
      long wanted = (word | (before >>> 56)) & HIGH_BITS;
      target[count & (target.length - 1)] = word;
      count += (Long.numberOfLeadingZeros(wanted) - Long.SIZE) >>> 31;
      before = word;
    }
    target[count++] = Words.prefix(Words.get(bytes, from + 8 * words), (to - from) % 8);
    target[count] = 0;
    return count;
  }

  /** The last word ends in a zero, so no character can be left open. */
  private boolean isValid(int count) {
    long[] words = gathered;
    long faults = 0;
    long owed = 0;
    for (int i = 0; i < count; i++) {
      long word = words[i];
      // Each of these has its answers in the high bits of its bytes.
      long twoOrMore = word & (word << 1);
      long threeOrMore = twoOrMore & (word << 2);
      long four = threeOrMore & (word << 3);
      long misplaced =
          word ^ twoOrMore ^ (owed | (twoOrMore << 8) | (threeOrMore << 16) | (four << 24));
      owed = (twoOrMore >>> 56) | (threeOrMore >>> 48) | (four >>> 40);
      // The six highest bits of a code point of three bytes, or the plane of one of four.
      long high = ((word & 0x0f * ONES) << 2) | (((word >>> 12) | (words[i + 1] << 52)) & 3 * ONES);
      long soundTwo = (word & 0x1e * ONES) + LOW_BITS;
      long soundThree = (high + 0x7e * ONES) & ((high ^ 0x36 * ONES) + 0x7e * ONES);
      long soundFour = (high + LOW_BITS) & (HIGH_BITS + 0x10 * ONES - high);
      faults |=
          misplaced
              | (twoOrMore & ~(threeOrMore | soundTwo))
              | (threeOrMore & ~(four | soundThree))
              | (four & ~soundFour);
    }
    return (faults & HIGH_BITS) == 0;
  }

  private static int decodedUpTo(byte[] bytes, int from, int to) {
    ByteBuffer in = ByteBuffer.wrap(bytes, from, to - from);
    UTF_8.newDecoder().decode(in, CharBuffer.allocate(to - from), true);
    return in.position();
  }
}
