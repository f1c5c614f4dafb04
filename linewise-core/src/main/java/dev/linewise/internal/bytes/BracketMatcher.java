package dev.linewise.internal.bytes;

import static dev.linewise.internal.bytes.Words.LOW_BITS;
import static dev.linewise.internal.bytes.Words.ONES;

/**
 * Finds where JSON's brackets close, 64 bytes at a step, without checking anything else. It marks
 * quotes and brackets, a bit each, and visits only the brackets: one is inside a string if an odd
 * number of quotes precede it. One thread uses it at a time.
 */
public final class BracketMatcher {
  /** In place of an end: the bytes ran out first. */
  public static final int UNFINISHED = -1;

  private static final long QUOTES = '"' * ONES;
  private static final long LOWER_CASE = 0x20 * ONES;

  /**
   * Added to a byte below 128, these set its high bit if it is at least an opening brace, or above
   * a closing one.
   */
  private static final long FROM_OPENER = (0x80 - '{') * ONES;

  private static final long ABOVE_CLOSER = (0x7f - '}') * ONES;
  private static final int LONGEST_STRETCH = 1024;

  private final byte[] quoteMarks = new byte[LONGEST_STRETCH / 8];
  private final byte[] bracketMarks = new byte[LONGEST_STRETCH / 8];

  // The marks are those of [marked, markedTo), so that neighbouring records share a stretch.
  private int marked;
  private int markedTo;

  private int depth;
  private boolean inString;

  /** Call this before the first search of other bytes. */
  public void forget() {
    markedTo = marked;
  }

  /**
   * The place after the bracket that brings {@code open} to 0, searching a padded array from a
   * place outside strings; else {@link #UNFINISHED}.
   */
  public int close(byte[] bytes, int from, int limit, int open) {
    int level = open;
    int quoteCount = 0;
    for (int at = from; at < limit; ) {
      if (at < marked || at >= markedTo) {
        mark(bytes, at, limit);
      }
      int block = (at - marked) >> 6;
      int base = marked + (block << 6);
      long wanted = (-1L << (at - base)) & (-1L >>> Math.max(0, base + 64 - limit));
      long quotes = Words.get(quoteMarks, 8 * block) & wanted;
      long brackets = Words.get(bracketMarks, 8 * block) & wanted;
      at = base + 64;
      while (brackets != 0) {
        long bit = brackets & -brackets;
        int place = base + Long.numberOfTrailingZeros(bit);
        int value = bytes[place];
        brackets ^= bit;
        if (value == '\\') {
          quotes &= ~(bit << 1);
          brackets &= ~(bit << 1);
          at = Math.max(at, place + 2);
        } else {
          // The third bit from the end is set in closers, and the last bit in all but a bar.
          int outside = ~(quoteCount + Long.bitCount(quotes & (bit - 1))) & value & 1;
          level += outside * (1 - ((value & 4) >> 1));
          if (level == 0 && outside != 0) {
            return place + 1;
          }
        }
      }
      quoteCount += Long.bitCount(quotes);
    }
    depth = level;
    inString = (quoteCount & 1) != 0;
    return UNFINISHED;
  }

  /** The brackets that an unfinished search left open. */
  public int depth() {
    return depth;
  }

  /** Whether an unfinished search ended inside a string. */
  public boolean endedInString() {
    return inString;
  }

  private void mark(byte[] bytes, int from, int limit) {
    int words = (Math.min(LONGEST_STRETCH, limit - from) + 63) / 64 * 8;
    for (int i = 0; i < words; i++) {
      long word = Words.get(bytes, from + 8 * i);
      long low = word & LOW_BITS;
      long folded = low | LOWER_CASE;
      quoteMarks[i] = (byte) ~Words.gather(((low ^ QUOTES) + LOW_BITS) | word);
      bracketMarks[i] = Words.gather((folded + FROM_OPENER) & ~((folded + ABOVE_CLOSER) | word));
    }
    marked = from;
    markedTo = from + 8 * words;
  }
}
