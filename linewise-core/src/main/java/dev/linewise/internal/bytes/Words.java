package dev.linewise.internal.bytes;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * Searches that take eight bytes at a step. Methods read whole words, so an array must have {@link
 * #PADDING} bytes, of any value, after the last one of interest.
 */
public final class Words {
  public static final int PADDING = 80;

  /** For hashing: a product with this has high bits that depend on every bit of the other word. */
  public static final long MIX = 0x9e3779b97f4a7c15L;

  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  static final long ONES = 0x0101010101010101L;
  static final long LOW_BITS = 0x7f7f7f7f7f7f7f7fL;
  static final long HIGH_BITS = 0x8080808080808080L;

  // With these bits flipped, the breaks are the lowest five values.
  private static final int BREAK_FLIPS = 0x0e;
  private static final int BREAK_KINDS = 5;

  private static final long LF = '\n' * ONES;
  private static final long CR = '\r' * ONES;

  /** For 0 to 16 bytes, the masks of those in their first word; from 32 on, in their second. */
  private static final long[] PREFIXES = new long[64];

  static {
    for (int length = 1; length <= 16; length++) {
      PREFIXES[length] = -1L >>> (64 - 8 * Math.min(8, length));
      PREFIXES[32 + length] = PREFIXES[Math.max(0, length - 8)];
    }
  }

  private Words() {}

  /** Eight bytes, the first of them lowest. */
  public static long get(byte[] bytes, int at) {
    return (long) LONGS.get(bytes, at);
  }

  public static void set(byte[] bytes, int at, long word) {
    LONGS.set(bytes, at, word);
  }

  /** Masks bytes 0 to 7 of a value of up to 16 bytes. */
  public static long prefix(long word, int length) {
    return word & PREFIXES[length & 31];
  }

  /** Masks bytes 8 to 15 of a value of up to 16 bytes. */
  public static long secondPrefix(long word, int length) {
    return word & PREFIXES[32 + (length & 31)];
  }

  /**
   * A hash of a slice, which is the same in every process for one seed. Its high bits are the best.
   */
  public static long hash(byte[] bytes, int from, int to, long seed) {
    long hash = seed + (to - from);
    for (int at = from; at < to; at += Long.BYTES) {
      hash = (hash ^ prefix(get(bytes, at), Math.min(to - at, Long.BYTES))) * MIX;
      hash ^= hash >>> 32;
    }
    return hash * MIX;
  }

  /** 1 if a word's first byte is this value, else 0. */
  public static int startsWith(long word, int value) {
    return ((((int) word ^ value) & 0xff) - 1) >>> 31;
  }

  /** The pattern that the searches here take: a byte, eight times. */
  public static long pattern(int value) {
    return (value & 0xff) * ONES;
  }

  /** Where {@code value} first is in {@code [from, to)}; {@code to} if it is not there. */
  public static int indexOf(byte[] bytes, int from, int to, int value) {
    long pattern = pattern(value);
    // Two words at a step, so that for most cells the first step is the last.
    for (int at = from; at < to; at += 16) {
      long hits = equal(get(bytes, at), pattern);
      long laterHits = equal(get(bytes, at + 8), pattern);
      if ((hits | laterHits) != 0) {
        return Math.min(to, at + firstByte(hits, laterHits));
      }
    }
    return to;
  }

  /** The place of the first byte that is either of two values; else {@code to}. */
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

  /** The place of the first byte that is below 32 or one of two values; else {@code to}. */
  public static int indexOfControlOr(byte[] bytes, int from, int to, int a, int b) {
    for (int at = from; at < to; at += 16) {
      long hits = firstControlOr(get(bytes, at), a, b);
      long laterHits = firstControlOr(get(bytes, at + 8), a, b);
      if ((hits | laterHits) != 0) {
        return Math.min(to, at + firstByte(hits, laterHits));
      }
    }
    return to;
  }

  /** Where the first byte above 127 is in {@code [from, to)}; {@code to} if all are ASCII. */
  public static int firstNonAscii(byte[] bytes, int from, int to) {
    int at = from;
    // A text that is not ASCII mostly shows it soon, so the stretches start short.
    for (int step = 32; at + step <= to && isAscii(bytes, at, at + step); ) {
      at += step;
      step = Math.min(2 * step, 1024);
    }
    for (; at < to; at += 8) {
      long high = get(bytes, at) & HIGH_BITS;
      if (high != 0) {
        return Math.min(to, at + firstByte(high));
      }
    }
    return to;
  }

  /** Whether every byte of {@code [from, to)} is ASCII that prints: from a space up to a tilde. */
  public static boolean isPrintable(byte[] bytes, int from, int to) {
    long others = 0;
    int at = from;
    for (; to - at > 16; at += 8) {
      others |= firstUnprintable(get(bytes, at));
    }
    others |= prefix(firstUnprintable(get(bytes, at)), to - at);
    others |= secondPrefix(firstUnprintable(get(bytes, at + 8)), to - at);
    return (others & HIGH_BITS) == 0;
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

  /** For a multiple of 16 bytes. */
  private static boolean isAscii(byte[] bytes, int from, int to) {
    long any = 0;
    long other = 0;
    for (int at = from; at < to; at += 16) {
      any |= get(bytes, at);
      other |= get(bytes, at + 8);
    }
    return ((any | other) & HIGH_BITS) == 0;
  }

  /**
   * Moves the high bits of four words side by side. They are written out and not looped over
   * because Java 17 on Arm miscompiles so short a loop inside a long one.
   */
  private static long interleave(long w0, long w1, long w2, long w3) {
    return (w0 >>> 3) | (w1 >>> 2) | (w2 >>> 1) | w3;
  }

  /** The high bit of each of a word's bytes, side by side in one byte, the first lowest. */
  static byte gather(long word) {
    return (byte) shiftIn(0, word & HIGH_BITS);
  }

  /**
   * Moves a mask up by a byte, and puts the {@link #gather} of a word that has no other bits below
   * it.
   */
  static long shiftIn(long mask, long highBits) {
    return (mask << 8) | ((highBits * 0x0002040810204081L) >>> 56);
  }

  /**
   * Whether a byte is a <em>break</em>: LF, CR, or one of the three control characters FF, SO and
   * SI, which would cost more to leave out.
   */
  public static boolean isBreak(int value) {
    return value >= 0 && (value ^ BREAK_FLIPS) < BREAK_KINDS;
  }

  /**
   * For a word without high bits, sets that of each byte which is no {@link #isBreak break}; other
   * bits are noise.
   */
  static long noBreaks(long low) {
    return (low ^ (BREAK_FLIPS * ONES)) + (0x80 - BREAK_KINDS) * ONES;
  }

  private static long either(long word, long a, long b) {
    return equal(word, a) | equal(word, b);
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

  /** The high bit of each byte that matches. */
  static long equal(long word, long pattern) {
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

  /** Sets the top bit of the first byte below 32, and of no byte before it. */
  private static long firstControl(long word) {
    return (word - ' ' * ONES) & ~word;
  }

  /** Sets the top bit of the first byte below 32 or above 126, and of no byte before it. */
  private static long firstUnprintable(long word) {
    return (word - ' ' * ONES) | (word + ONES) | word;
  }

  private static long firstControlOr(long word, int a, int b) {
    return (firstControl(word) | firstEqual(word, a) | firstEqual(word, b)) & HIGH_BITS;
  }

  /** The index of the first byte with a high bit in two words; 16 if neither has one. */
  static int firstByte(long highBits, long laterHighBits) {
    int first = firstByte(highBits);
    return first + (firstByte(laterHighBits) & -(first >>> 3));
  }

  static int firstByte(long highBits) {
    return Long.numberOfTrailingZeros(highBits) >>> 3;
  }
}
