package dev.linewise.internal.bytes;

import java.util.Arrays;

/**
 * Steps through the places of a padded array that hold a line control (LF, VT, FF or CR) or one of
 * a few other values. Made inside a scan and kept there, it compiles to registers.
 */
public final class ByteFinder {
  private final byte[] bytes;
  private final int limit;
  private final long[] patterns;
  private int base;
  private long pending;

  /** Looks in {@code [from, limit)} for line controls and the bytes given to {@link #patterns}. */
  public ByteFinder(byte[] bytes, int from, int limit, long[] patterns) {
    this.bytes = bytes;
    this.limit = limit;
    this.patterns = patterns;
    this.base = from - 64;
  }

  /** Prepares up to four byte values, at most two of them negative, for any number of searches. */
  public static long[] patterns(int... values) {
    int[] sorted = values.clone();
    Arrays.sort(sorted);
    // The first two patterns take the quicker search, which is for ASCII only.
    boolean quick = sorted.length <= 2 && (sorted.length == 0 || sorted[0] >= 0);
    long[] patterns = new long[quick ? 2 : 4];
    Arrays.fill(patterns, Words.pattern('\n'));
    for (int i = 0; i < sorted.length; i++) {
      patterns[patterns.length - 1 - i] = Words.pattern(sorted[i]);
    }
    return patterns;
  }

  /** The next place; a number at or past the limit once there is none. */
  public int next() {
    while (pending == 0) {
      if (base + 64 >= limit) {
        return limit;
      }
      base += 64;
      pending = matches(bytes, base, patterns);
    }
    int place = base + Long.numberOfTrailingZeros(pending);
    pending &= pending - 1;
    return place;
  }

  /** Passes over every place before {@code place}. */
  public void skipTo(int place) {
    if (place - base >= 64) {
      base = place - 64;
      pending = 0;
    } else {
      pending &= -1L << (place - base);
    }
  }

  private static long matches(byte[] bytes, int at, long[] p) {
    long bits = Words.lineControlsOr(bytes, at, p[0], p[1]);
    return p.length == 2 ? bits : bits | Words.matches(bytes, at, p[2], p[3]);
  }
}
