package dev.linewise.internal.bytes;

import static dev.linewise.internal.bytes.Words.HIGH_BITS;
import static dev.linewise.internal.bytes.Words.LOW_BITS;
import static dev.linewise.internal.bytes.Words.ONES;

import java.util.Arrays;

/**
 * Lists the places of a padded array that hold LF, CR or one of a few other values. It may list
 * other control characters too, since a range costs less to test for. One thread uses it at a time.
 *
 * <p>A search first marks the bytes, a bit each, and then lists the bits. Loops that short keep
 * their constants in registers, and are compiled in a few milliseconds.
 */
public final class ByteFinder {
  /** The most bytes that one search covers, so that its list stays in the nearest cache. */
  public static final int STRETCH = 2048;

  /** A list needs room for an entry per byte searched, and this many more. */
  public static final int SLACK = 72;

  /** Below this many places in a stretch, 64 bytes seldom hold more than two. */
  private static final int SPARSE = 48;

  /** Added to a byte below 128, these set its high bit if it is above CR, or at least LF. */
  private static final long ABOVE_CR = (0x7f - '\r') * ONES;

  private static final long ABOVE_SPACE = (0x7f - ' ') * ONES;
  private static final long QUOTES = '"' * ONES;
  private static final long FROM_LF = (0x80 - '\n') * ONES;

  private final byte[] marks = new byte[STRETCH / 8];
  private final long[] patterns;

  /** The pattern of the other value, if there are two and one is the double quote; else 0. */
  private final long besideQuote;

  private boolean sparse;

  /** Every word that was searched, joined by OR. */
  private long seen;

  /** Takes up to four byte values, at most two of them negative. */
  public ByteFinder(int... values) {
    int[] sorted = values.clone();
    Arrays.sort(sorted);
    // The first two patterns take the quicker search, which is for ASCII only.
    patterns = new long[sorted.length == 0 ? 0 : sorted.length <= 2 && sorted[0] >= 0 ? 2 : 4];
    Arrays.fill(patterns, Words.pattern('\n'));
    for (int i = 0; i < sorted.length; i++) {
      patterns[patterns.length - 1 - i] = Words.pattern(sorted[i]);
    }
    besideQuote =
        patterns.length != 2
            ? 0
            : patterns[0] == QUOTES ? patterns[1] : patterns[1] == QUOTES ? patterns[0] : 0;
  }

  /**
   * Searches {@code [from, to)}, at most a {@link #STRETCH}, appends what it finds to a list of
   * this length, and returns the new length.
   */
  public int find(byte[] bytes, int from, int to, int[] list, int length) {
    int words = (to - from + 63) / 64 * 8;
    if (patterns.length == 0) {
      markLineEnds(bytes, from, words);
    } else if (besideQuote != 0) {
      markControlsQuotesOr(bytes, from, words, besideQuote);
    } else {
      markControlsOr(bytes, from, words, patterns[0], patterns[1]);
    }
    if (patterns.length > 2) {
      markAlso(bytes, from, words, patterns[2], patterns[3]);
    }
    int end = listMarks(from, words, list, length);
    while (end > length && list[end - 1] >= to) {
      end--;
    }
    sparse = end - length < SPARSE;
    return end;
  }

  /** False if all that was searched since the last call is ASCII. */
  public boolean takeSawNonAscii() {
    boolean saw = (seen & HIGH_BITS) != 0;
    seen = 0;
    return saw;
  }

  private void markLineEnds(byte[] bytes, int from, int words) {
    long all = 0;
    for (int i = 0; i < words; i++) {
      long word = Words.get(bytes, from + 8 * i);
      long low = word & LOW_BITS;
      all |= word;
      marks[i] = Words.gather((low + FROM_LF) & ~((low + ABOVE_CR) | word));
    }
    seen |= all;
  }

  private void markControlsOr(byte[] bytes, int from, int words, long a, long b) {
    long all = 0;
    for (int i = 0; i < words; i++) {
      long word = Words.get(bytes, from + 8 * i);
      long low = word & LOW_BITS;
      all |= word;
      long other = (low + ABOVE_CR) & ((low ^ a) + LOW_BITS) & ((low ^ b) + LOW_BITS);
      marks[i] = (byte) ~Words.gather(other | word);
    }
    seen |= all;
  }

  /**
   * With its second bit flipped, a double quote is the byte after the controls, so one test finds
   * both.
   */
  private void markControlsQuotesOr(byte[] bytes, int from, int words, long a) {
    long all = 0;
    for (int i = 0; i < words; i++) {
      long word = Words.get(bytes, from + 8 * i);
      long low = word & LOW_BITS;
      all |= word;
      long other = ((low ^ (2 * ONES)) + ABOVE_SPACE) & ((low ^ a) + LOW_BITS);
      marks[i] = Words.gather(~(other | word));
    }
    seen |= all;
  }

  private void markAlso(byte[] bytes, int from, int words, long a, long b) {
    for (int i = 0; i < words; i++) {
      marks[i] |= Words.gather(Words.either(Words.get(bytes, from + 8 * i), a, b));
    }
  }

  /**
   * Writes two or eight entries at a time, wanted or not, which beats a branch for each. They are
   * written out because Java 17 on Arm miscompiles so short a loop inside a long one.
   */
  private int listMarks(int from, int words, int[] list, int length) {
    int step = sparse ? 2 : 8;
    int end = length;
    for (int i = 0; i < words; i += 8) {
      long bits = Words.get(marks, i);
      int base = from + 8 * i;
      int at = end;
      end += Long.bitCount(bits);
      do {
        bits = listOne(listOne(bits, base, list, at), base, list, at + 1);
        if (step == 8) {
          bits = listOne(listOne(bits, base, list, at + 2), base, list, at + 3);
          bits = listOne(listOne(bits, base, list, at + 4), base, list, at + 5);
          bits = listOne(listOne(bits, base, list, at + 6), base, list, at + 7);
        }
        at += step;
      } while (bits != 0);
    }
    return end;
  }

  /** Writes the place of the lowest bit, and returns the other bits. */
  private static long listOne(long bits, int base, int[] list, int at) {
    list[at] = base + Long.numberOfTrailingZeros(bits);
    return bits & (bits - 1);
  }
}
