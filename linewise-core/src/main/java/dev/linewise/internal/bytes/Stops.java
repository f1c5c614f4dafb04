package dev.linewise.internal.bytes;

import static dev.linewise.internal.bytes.Words.HIGH_BITS;
import static dev.linewise.internal.bytes.Words.ONES;

/**
 * Finds where plain text stops: at a control character, or at one of a few other bytes. It takes no
 * limit, so a NUL must stand where the text ends.
 *
 * <p>Its constants are fields, since inside a parser Java 17 on Arm would build each anew for every
 * word, in four instructions.
 */
public final class Stops {
  private final long ones;
  private final long spaces;
  private final long first;
  private final long second;
  private final long third;
  private final long high;
  private final boolean hasFour;

  /** Stops at two more ASCII values. */
  public Stops(char first, char second) {
    this(first, second, second, (byte) 0);
  }

  /** Stops at three more ASCII values and at one that is not ASCII. */
  public Stops(char first, char second, char third, byte high) {
    ones = ONES;
    spaces = Words.pattern(' ');
    this.first = Words.pattern(first);
    this.second = Words.pattern(second);
    this.third = Words.pattern(third);
    this.high = Words.pattern(high);
    hasFour = high != 0;
  }

  /** The first stop at or after a place of a padded array. */
  public int next(byte[] bytes, int from) {
    for (int at = from; ; at += 16) {
      long hits = firstStop(Words.get(bytes, at));
      long laterHits = firstStop(Words.get(bytes, at + 8));
      if ((hits | laterHits) != 0) {
        return at + Words.firstByte(hits, laterHits);
      }
    }
  }

  /** Sets the high bit of a word's first stop, and of no byte before it. */
  private long firstStop(long word) {
    long ascii = (word - spaces) | ((word ^ first) - ones) | ((word ^ second) - ones);
    long hits =
        hasFour
            ? ((ascii | ((word ^ third) - ones)) & ~word) | (((word ^ high) - ones) & word)
            : ascii & ~word;
    return hits & HIGH_BITS;
  }
}
