package dev.linewise.internal.bytes;

/**
 * Steps through the places of up to six byte values in a padded array. Made inside a scan and kept
 * there, it compiles to registers.
 */
public final class ByteFinder {
  private final byte[] bytes;
  private final int limit;
  private final long[] patterns;
  private int base;
  private long pending;

  /** Looks in {@code [from, limit)} for the bytes given to {@link #patterns}. */
  public ByteFinder(byte[] bytes, int from, int limit, long[] patterns) {
    this.bytes = bytes;
    this.limit = limit;
    this.patterns = patterns;
    this.base = from - 64;
  }

  /** Prepares one to six byte values, once, for any number of searches. */
  public static long[] patterns(int... values) {
    long[] patterns = new long[(values.length + 1) & ~1];
    for (int i = 0; i < patterns.length; i++) {
      patterns[i] = Words.pattern(values[i % values.length]);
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
    if (p.length == 2) {
      return Words.matches(bytes, at, p[0], p[1]);
    }
    long bits = Words.matches(bytes, at, p[0], p[1], p[2], p[3]);
    return p.length == 4 ? bits : bits | Words.matches(bytes, at, p[4], p[5]);
  }
}
