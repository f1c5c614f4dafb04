package dev.linewise.internal.bytes;

import static dev.linewise.internal.bytes.Words.HIGH_BITS;
import static dev.linewise.internal.bytes.Words.LOW_BITS;

/**
 * Lists the places of a padded array that hold LF, CR or one of a few other values. It lists the
 * other {@link Words#isBreak breaks} too. One thread uses it at a time.
 *
 * <p>A search first marks the bytes, a bit each, and then lists the bits. Loops that short keep
 * their constants in registers, and are compiled in a few milliseconds.
 */
public final class ByteFinder {
  /** The most bytes that one search covers, so that its list stays in the nearest cache. */
  public static final int STRETCH = 4096;

  /** A list needs room for an entry per byte searched, and this many more. */
  public static final int SLACK = BitLists.SLACK;

  /** Below this many places in a stretch, 64 bytes seldom hold more than two. */
  private static final int SPARSE = 96;

  private final long[] marks = new long[STRETCH / 64];
  private final long[] patterns;

  private boolean sparse;
  private boolean onlyLfs;

  /** Every word that was searched, joined by OR. */
  private long seen;

  public ByteFinder(int... values) {
    patterns = new long[values.length];
    for (int i = 0; i < values.length; i++) {
      patterns[i] = Words.pattern(values[i]);
    }
  }

  /**
   * Searches {@code [from, to)}, at most a {@link #STRETCH}, appends what it finds to a list of
   * this length, and returns the new length.
   */
  public int find(byte[] bytes, int from, int to, int[] list, int length) {
    int masks = (to - from + 63) / 64;
    markBreaks(bytes, from, masks);
    for (long pattern : patterns) {
      markAlso(bytes, from, masks, pattern);
    }
    int end =
        sparse
            ? BitLists.appendFew(marks, masks, from, list, length)
            : BitLists.append(marks, masks, from, list, length);
    while (end > length && list[end - 1] >= to) {
      end--;
    }
    sparse = end - length < SPARSE;
    return end;
  }

  /**
   * Whether the last search, by a finder of no other values, is known to have listed nothing but
   * LF.
   */
  public boolean foundOnlyLfs() {
    return onlyLfs;
  }

  /** False if all that was searched since the last call is ASCII. */
  public boolean takeSawNonAscii() {
    boolean saw = (seen & HIGH_BITS) != 0;
    seen = 0;
    return saw;
  }

  /**
   * The words of a mask are written out, since a loop would spend a third of its time on their
   * addresses.
   */
  private void markBreaks(byte[] bytes, int from, int masks) {
    long all = 0;
    // Of the breaks, only LF has its third bit clear.
    long otherThanLf = 0;
    for (int i = 0; i < masks; i++) {
      int at = from + 64 * i;
      long mask = 0;
      long word;
      long found;
      word = Words.get(bytes, at + 56);
      found = breaks(word);
      mask = Words.shiftIn(mask, found);
      all |= word;
      otherThanLf |= found & (word << 5);
      word = Words.get(bytes, at + 48);
      found = breaks(word);
      mask = Words.shiftIn(mask, found);
      all |= word;
      otherThanLf |= found & (word << 5);
      word = Words.get(bytes, at + 40);
      found = breaks(word);
      mask = Words.shiftIn(mask, found);
      all |= word;
      otherThanLf |= found & (word << 5);
      word = Words.get(bytes, at + 32);
      found = breaks(word);
      mask = Words.shiftIn(mask, found);
      all |= word;
      otherThanLf |= found & (word << 5);
      word = Words.get(bytes, at + 24);
      found = breaks(word);
      mask = Words.shiftIn(mask, found);
      all |= word;
      otherThanLf |= found & (word << 5);
      word = Words.get(bytes, at + 16);
      found = breaks(word);
      mask = Words.shiftIn(mask, found);
      all |= word;
      otherThanLf |= found & (word << 5);
      word = Words.get(bytes, at + 8);
      found = breaks(word);
      mask = Words.shiftIn(mask, found);
      all |= word;
      otherThanLf |= found & (word << 5);
      word = Words.get(bytes, at);
      found = breaks(word);
      mask = Words.shiftIn(mask, found);
      all |= word;
      otherThanLf |= found & (word << 5);
      marks[i] = mask;
    }
    seen |= all;
    onlyLfs = otherThanLf == 0;
  }

  private static long breaks(long word) {
    return ((Words.noBreaks(word & LOW_BITS) | word) & HIGH_BITS) ^ HIGH_BITS;
  }

  private void markAlso(byte[] bytes, int from, int masks, long pattern) {
    for (int i = 0; i < masks; i++) {
      int at = from + 64 * i;
      marks[i] |= matches(bytes, at + 32, pattern) << 32 | matches(bytes, at, pattern);
    }
  }

  /** A bit for each of 32 bytes. */
  private static long matches(byte[] bytes, int at, long pattern) {
    long mask = Words.shiftIn(0, Words.equal(Words.get(bytes, at + 24), pattern));
    mask = Words.shiftIn(mask, Words.equal(Words.get(bytes, at + 16), pattern));
    mask = Words.shiftIn(mask, Words.equal(Words.get(bytes, at + 8), pattern));
    return Words.shiftIn(mask, Words.equal(Words.get(bytes, at), pattern));
  }
}
