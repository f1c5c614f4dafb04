package dev.linewise.internal.bytes;

import java.util.Arrays;

/**
 * Lists the places of a padded array that hold a line control (LF, VT, FF or CR) or one of a few
 * other values. One thread uses it at a time.
 */
public final class ByteFinder {
  /** The most bytes that one search covers, so that its list stays in the nearest cache. */
  public static final int STRETCH = 2048;

  private final int[] places = new int[STRETCH + 8];
  private final long[] patterns;

  /** Takes up to four byte values, at most two of them negative. */
  public ByteFinder(int... values) {
    int[] sorted = values.clone();
    Arrays.sort(sorted);
    // The first two patterns take the quicker search, which is for ASCII only.
    boolean quick = sorted.length <= 2 && (sorted.length == 0 || sorted[0] >= 0);
    patterns = new long[quick ? 2 : 4];
    Arrays.fill(patterns, Words.pattern('\n'));
    for (int i = 0; i < sorted.length; i++) {
      patterns[patterns.length - 1 - i] = Words.pattern(sorted[i]);
    }
  }

  /** What the last search found, in order. */
  public int[] places() {
    return places;
  }

  /** Searches {@code [from, to)}, at most a {@link #STRETCH}, and returns how many it found. */
  public int find(byte[] bytes, int from, int to) {
    long a = patterns[0];
    long b = patterns[1];
    int count = 0;
    for (int base = from; base < to; base += 64) {
      long bits = Words.lineControlsOr(bytes, base, a, b);
      if (patterns.length > 2) {
        bits |= Words.matches(bytes, base, patterns[2], patterns[3]);
      }
      count = Words.listBits(bits, base, places, count);
    }
    while (count > 0 && places[count - 1] >= to) {
      count--;
    }
    return count;
  }
}
