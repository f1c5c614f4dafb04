package dev.linewise.internal.bytes;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * Every trick that handles eight bytes at a step. Methods read whole words, so an array must have
 * {@link #PADDING} bytes, of any value, after the last one of interest.
 */
public final class Words {
  public static final int PADDING = 80;

  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final long ONES = 0x0101010101010101L;
  private static final long LOW_BITS = 0x7f7f7f7f7f7f7f7fL;
  private static final long HIGH_BITS = 0x8080808080808080L;
  private static final long LF = '\n' * ONES;
  private static final long CR = '\r' * ONES;

  /** Masks of a word's first 0 to 8 bytes. */
  private static final long[] PREFIXES = {
    0, 0xffL, 0xffffL, 0xffffffL, 0xffffffffL, 0xffffffffffL, 0xffffffffffffL, 0xffffffffffffffL, -1
  };

  private Words() {}

  /** Eight bytes, the first of them lowest. */
  public static long get(byte[] bytes, int at) {
    return (long) LONGS.get(bytes, at);
  }

  public static void set(byte[] bytes, int at, long word) {
    LONGS.set(bytes, at, word);
  }

  /** The first {@code length} bytes of a word, 0 to 8, with the rest zero. */
  public static long prefix(long word, int length) {
    return word & PREFIXES[length];
  }

  /** The first {@code length} bytes at a place: at most 8, and none if it is not above 0. */
  public static long head(byte[] bytes, int at, int length) {
    return prefix(get(bytes, at), Math.max(0, Math.min(8, length)));
  }

  /** 1 if a word's first byte is this value, else 0. */
  public static int startsWith(long word, int value) {
    return ((((int) word ^ value) & 0xff) - 1) >>> 31;
  }

  /** The pattern that the searches here take: a byte, eight times. */
  public static long pattern(int value) {
    return (value & 0xff) * ONES;
  }

  /** Bit {@code i} tells whether byte {@code at + i}, of 64, matches either pattern. */
  public static long matches(byte[] bytes, int at, long a, long b) {
    return transpose(
        interleave(
            either(get(bytes, at), a, b),
            either(get(bytes, at + 8), a, b),
            either(get(bytes, at + 16), a, b),
            either(get(bytes, at + 24), a, b),
            either(get(bytes, at + 32), a, b),
            either(get(bytes, at + 40), a, b),
            either(get(bytes, at + 48), a, b),
            either(get(bytes, at + 56), a, b)));
  }

  /** The same for LF, VT, FF and CR, as a range costs less to test for than two values. */
  public static long lineControls(byte[] bytes, int at) {
    return transpose(
        interleave(
            lineControl(get(bytes, at)),
            lineControl(get(bytes, at + 8)),
            lineControl(get(bytes, at + 16)),
            lineControl(get(bytes, at + 24)),
            lineControl(get(bytes, at + 32)),
            lineControl(get(bytes, at + 40)),
            lineControl(get(bytes, at + 48)),
            lineControl(get(bytes, at + 56))));
  }

  /** The same for those and two patterns of ASCII. */
  public static long lineControlsOr(byte[] bytes, int at, long a, long b) {
    return transpose(
        interleave(
            lineControlOr(get(bytes, at), a, b),
            lineControlOr(get(bytes, at + 8), a, b),
            lineControlOr(get(bytes, at + 16), a, b),
            lineControlOr(get(bytes, at + 24), a, b),
            lineControlOr(get(bytes, at + 32), a, b),
            lineControlOr(get(bytes, at + 40), a, b),
            lineControlOr(get(bytes, at + 48), a, b),
            lineControlOr(get(bytes, at + 56), a, b)));
  }

  /**
   * Appends {@code base + i} for each set bit {@code i} to a list of this length, and returns its
   * new length. It writes eight entries at a time, wanted or not, which beats a branch for each.
   */
  public static int listBits(long bits, int base, int[] list, int length) {
    int end = length + Long.bitCount(bits);
    long rest = bits;
    int at = length;
    do {
      list[at] = base + Long.numberOfTrailingZeros(rest);
      rest &= rest - 1;
      list[at + 1] = base + Long.numberOfTrailingZeros(rest);
      rest &= rest - 1;
      list[at + 2] = base + Long.numberOfTrailingZeros(rest);
      rest &= rest - 1;
      list[at + 3] = base + Long.numberOfTrailingZeros(rest);
      rest &= rest - 1;
      list[at + 4] = base + Long.numberOfTrailingZeros(rest);
      rest &= rest - 1;
      list[at + 5] = base + Long.numberOfTrailingZeros(rest);
      rest &= rest - 1;
      list[at + 6] = base + Long.numberOfTrailingZeros(rest);
      rest &= rest - 1;
      list[at + 7] = base + Long.numberOfTrailingZeros(rest);
      rest &= rest - 1;
      at += 8;
    } while (rest != 0);
    return end;
  }

  /** Where {@code value} first is in {@code [from, to)}; {@code to} if it is not there. */
  public static int indexOf(byte[] bytes, int from, int to, int value) {
    long pattern = pattern(value);
    // Two words at a step, so that for most cells the first step is the last.
    for (int at = from; at < to; at += 16) {
      long hits = equal(get(bytes, at), pattern);
      long laterHits = equal(get(bytes, at + 8), pattern);
      if ((hits | laterHits) != 0) {
        int first = firstByte(hits);
        return Math.min(to, at + first + (firstByte(laterHits) & -(first >>> 3)));
      }
    }
    return to;
  }

  /** The same for the first byte that is either of two values. */
  public static int indexOf(byte[] bytes, int from, int to, int value, int other) {
    long a = pattern(value);
    long b = pattern(other);
    for (int at = from; at < to; at += 8) {
      long hits = either(get(bytes, at), a, b);
      if (hits != 0) {
        return Math.min(to, at + firstByte(hits));
      }
    }
    return to;
  }

  /** The same for the first byte that is below 32 or one of two values. */
  public static int indexOfControlOr(byte[] bytes, int from, int to, int a, int b) {
    for (int at = from; at < to; at += 8) {
      long word = get(bytes, at);
      long hits = (firstControl(word) | firstEqual(word, a) | firstEqual(word, b)) & HIGH_BITS;
      if (hits != 0) {
        return Math.min(to, at + firstByte(hits));
      }
    }
    return to;
  }

  /** The same with four values. */
  public static int indexOfControlOr(byte[] bytes, int from, int to, int a, int b, int c, int d) {
    for (int at = from; at < to; at += 8) {
      long word = get(bytes, at);
      long hits = firstControl(word) | firstEqual(word, a) | firstEqual(word, b);
      hits = (hits | firstEqual(word, c) | firstEqual(word, d)) & HIGH_BITS;
      if (hits != 0) {
        return Math.min(to, at + firstByte(hits));
      }
    }
    return to;
  }

  /** Where the first byte above 127 is in {@code [from, to)}; {@code to} if all are ASCII. */
  public static int firstNonAscii(byte[] bytes, int from, int to) {
    int at = from;
    for (; at + 32 <= to; at += 32) {
      long any = get(bytes, at) | get(bytes, at + 8) | get(bytes, at + 16) | get(bytes, at + 24);
      if ((any & HIGH_BITS) != 0) {
        break;
      }
    }
    for (; at < to; at += 8) {
      long high = get(bytes, at) & HIGH_BITS;
      if (high != 0) {
        return Math.min(to, at + firstByte(high));
      }
    }
    return to;
  }

  /** How many bytes in {@code [from, to)} are LF or, if asked, a CR that no LF follows. */
  public static int countLineEnds(byte[] bytes, int from, int to, boolean loneCr) {
    int count = 0;
    int at = from;
    for (; at + 32 <= to; at += 32) {
      long w0 = get(bytes, at);
      long w1 = get(bytes, at + 8);
      long w2 = get(bytes, at + 16);
      long w3 = get(bytes, at + 24);
      long ends =
          interleave(
              equalToAscii(w0, LF),
              equalToAscii(w1, LF),
              equalToAscii(w2, LF),
              equalToAscii(w3, LF));
      long noCr =
          differsFromAscii(w0, CR)
              & differsFromAscii(w1, CR)
              & differsFromAscii(w2, CR)
              & differsFromAscii(w3, CR);
      if ((~noCr & HIGH_BITS) != 0 && loneCr) {
        ends |=
            interleave(
                loneCrs(bytes, at),
                loneCrs(bytes, at + 8),
                loneCrs(bytes, at + 16),
                loneCrs(bytes, at + 24));
      }
      count += Long.bitCount(ends);
    }
    for (; at < to; at += 8) {
      long ends = equal(get(bytes, at), LF) | (loneCr ? loneCrs(bytes, at) : 0);
      count += Long.bitCount(prefix(ends, Math.min(8, to - at)));
    }
    return count;
  }

  /** The number that a word's first 1 to 8 bytes spell; negative if they are not all digits. */
  public static long parseIfDigits(long word, int length) {
    long values = (word ^ ('0' * ONES)) << (-8 * length);
    return (((values + 0x76 * ONES) | values) & HIGH_BITS) != 0 ? -1 : combineDigits(values);
  }

  /** A word with its first {@code length} bytes, 0 to 8, kept and the rest taken from another. */
  public static long splice(long word, int length, long other) {
    return other ^ ((word ^ other) & PREFIXES[length]);
  }

  /** Where a value first is in a word; 8 if it is not there. */
  public static int indexIn(long word, int value) {
    return firstByte(firstEqual(word, value) & HIGH_BITS);
  }

  /** How many of a word's first bytes are decimal digits, 0 to 8. */
  public static int leadingDigits(long word) {
    long values = word ^ ('0' * ONES);
    return firstByte((((values & LOW_BITS) + 0x76 * ONES) | values) & HIGH_BITS);
  }

  /** The number that a word's first {@code digits} bytes spell; they are 0 to 8 digits. */
  public static long parseDigits(long word, int digits) {
    int shift = 32 - 4 * digits;
    return combineDigits((word & (0x0f * ONES)) << shift << shift);
  }

  /** The eight digits of a number below 100,000,000, with zeros in front. */
  public static long eightDigits(int number) {
    long fours = number / 10_000 | (long) (number % 10_000) << 32;
    long hundreds = ((fours * 10_486) >>> 20) & 0x0000007f0000007fL;
    long twos = hundreds | (fours - 100 * hundreds) << 16;
    long tens = ((twos * 103) >>> 10) & 0x000f000f000f000fL;
    return (tens | (twos - 10 * tens) << 8) + '0' * ONES;
  }

  /** How many of a word's first seven bytes, which are digits, are zeros in front. */
  public static int leadingZeroDigits(long digits) {
    return firstByte((digits ^ ('0' * ONES)) | Long.MIN_VALUE);
  }

  /**
   * Copies {@code [from, to)} to a padded target, up to the first byte that is less than the ASCII
   * pattern {@code below} or matches {@code a} or {@code b}. Returns its place, else {@code to}.
   */
  public static int copyUntil(
      byte[] bytes, int from, int to, byte[] target, int targetFrom, long below, long a, long b) {
    // Two words at a step, so that a short value takes one step and no branch on its length.
    for (int at = from; ; at += 16) {
      long first = get(bytes, at);
      long second = get(bytes, at + 8);
      set(target, targetFrom + (at - from), first);
      set(target, targetFrom + (at - from) + 8, second);
      long inFirst = special(first, below, a, b);
      long inSecond = special(second, below, a, b);
      if ((inFirst | inSecond | ((to - at - 17) & Integer.MIN_VALUE)) != 0) {
        int plain = firstByte(inFirst);
        return Math.min(to, at + plain + (plain >>> 3) * firstByte(inSecond));
      }
    }
  }

  /** Whether {@code [from, to)}, 32 bytes or more, has one less than the ASCII pattern. */
  public static boolean anyBelow(byte[] bytes, int from, int to, long below) {
    long hits = below32(bytes, to - 32, below);
    for (int at = from; at < to - 32; at += 32) {
      hits |= below32(bytes, at, below);
    }
    return (hits & HIGH_BITS) != 0;
  }

  private static long below32(byte[] bytes, int at, long below) {
    long a = get(bytes, at);
    long b = get(bytes, at + 8);
    long c = get(bytes, at + 16);
    long d = get(bytes, at + 24);
    return ((a - below) & ~a) | ((b - below) & ~b) | ((c - below) & ~c) | ((d - below) & ~d);
  }

  /** Exact only up to the first hit, since its borrow spoils the bytes after it. */
  private static long special(long word, long below, long a, long b) {
    return ((word - below) | ((word ^ a) - ONES) | ((word ^ b) - ONES)) & ~word & HIGH_BITS;
  }

  /** Makes one number of eight digit values, by joining neighbours three times. */
  private static long combineDigits(long digits) {
    long value = ((digits * (1 + (10 << 8))) >>> 8) & 0x00ff00ff00ff00ffL;
    value = ((value * (1 + (100 << 16))) >>> 16) & 0x0000ffff0000ffffL;
    return (value * (1 + (10000L << 32))) >>> 32;
  }

  /**
   * Moves the high bits of word {@code i} to bit {@code i} of each byte. The words are written out
   * and not looped over because Java 17 on Arm miscompiles so short a loop inside a long one.
   */
  private static long interleave(
      long w0, long w1, long w2, long w3, long w4, long w5, long w6, long w7) {
    return (interleave(w0, w1, w2, w3) >>> 4) | interleave(w4, w5, w6, w7);
  }

  private static long interleave(long w0, long w1, long w2, long w3) {
    return (w0 >>> 3) | (w1 >>> 2) | (w2 >>> 1) | w3;
  }

  private static long either(long word, long a, long b) {
    return equal(word, a) | equal(word, b);
  }

  private static long lineControl(long word) {
    return HIGH_BITS & ~(notLineControl(word & LOW_BITS) | word);
  }

  private static long lineControlOr(long word, long a, long b) {
    long low = word & LOW_BITS;
    long none = notLineControl(low) & ((low ^ a) + LOW_BITS) & ((low ^ b) + LOW_BITS);
    return HIGH_BITS & ~(none | word);
  }

  /** {@link #equal} for a pattern of ASCII, in a form whose first step patterns can share. */
  private static long equalToAscii(long word, long pattern) {
    return HIGH_BITS & ~differsFromAscii(word, pattern);
  }

  private static long differsFromAscii(long word, long pattern) {
    return (((word & LOW_BITS) ^ pattern) + LOW_BITS) | word;
  }

  private static long loneCrs(byte[] bytes, int at) {
    return equal(get(bytes, at), CR) & differs(get(bytes, at + 1), LF);
  }

  /** Of bytes below 128, sets the high bit of those below LF or above CR; the rest is noise. */
  private static long notLineControl(long low) {
    return (low + (0x7f - '\r') * ONES) | ~(low + (0x80 - '\n') * ONES);
  }

  /** The high bit of each byte that matches. */
  private static long equal(long word, long pattern) {
    return ~differs(word, pattern) & HIGH_BITS;
  }

  /**
   * Sets the high bit of each byte that does not match; other bits are noise. No carry crosses a
   * byte, so unlike the usual subtract-and-mask test it is exact for every byte of the word.
   */
  private static long differs(long word, long pattern) {
    long difference = word ^ pattern;
    return ((difference & LOW_BITS) + LOW_BITS) | difference;
  }

  /** Sets the high bit of the first byte that matches, and of none before it; the rest is noise. */
  private static long firstEqual(long word, int value) {
    long difference = word ^ pattern(value);
    return (difference - ONES) & ~difference;
  }

  /** The same for the first byte below 32. */
  private static long firstControl(long word) {
    return (word - ' ' * ONES) & ~word;
  }

  /** Takes a long as 8 by 8 bits, and moves bit {@code i} of byte {@code j} to bit j of byte i. */
  private static long transpose(long bits) {
    long swap = (bits ^ (bits >>> 7)) & 0x00aa00aa00aa00aaL;
    long moved = bits ^ swap ^ (swap << 7);
    swap = (moved ^ (moved >>> 14)) & 0x0000cccc0000ccccL;
    moved ^= swap ^ (swap << 14);
    swap = (moved ^ (moved >>> 28)) & 0x00000000f0f0f0f0L;
    return moved ^ swap ^ (swap << 28);
  }

  private static int firstByte(long highBits) {
    return Long.numberOfTrailingZeros(highBits) >>> 3;
  }
}
