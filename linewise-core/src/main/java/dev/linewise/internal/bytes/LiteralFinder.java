package dev.linewise.internal.bytes;

import static dev.linewise.internal.bytes.Words.HIGH_BITS;

/**
 * Finds a run of bytes in long text. It tests eight places at a step for two of the run's bytes,
 * chosen as the rarest in the first text it searches. One thread uses it at a time.
 */
public final class LiteralFinder {
  private static final int SAMPLE = 4096;

  /** A short loop that is called often is compiled much sooner than a long one. */
  private static final int STRETCH = 1024;

  private static final int LOWER_CASE = 0x20;

  private final byte[] run;
  private final Literal literal;

  /** The bit of each byte that is ignored, so that letter case may make no difference. */
  private final long fold;

  private int first;
  private int second;
  private boolean sampled;

  /** The run is not empty. With {@code anyCase}, the letters A to Z match in either case. */
  public LiteralFinder(byte[] run, boolean anyCase) {
    this.run = run;
    literal = new Literal(run, anyCase);
    fold = anyCase ? Words.pattern(LOWER_CASE) : 0;
    second = run.length - 1;
  }

  public int length() {
    return run.length;
  }

  /** Where the run first is whole in a slice of a padded array; {@code to} if nowhere. */
  public int find(byte[] bytes, int from, int to) {
    if (!sampled && to - from >= SAMPLE) {
      chooseRarest(bytes, from);
    }
    int end = to - run.length + 1;
    for (int at = from; at < end; ) {
      int stop = Math.min(end, at + STRETCH);
      at = next(bytes, at, stop);
      if (at >= stop) {
        at = stop;
      } else if (literal.starts(bytes, at, to)) {
        return at;
      } else {
        at++;
      }
    }
    return to;
  }

  /**
   * The first place at which both chosen bytes are right; at least {@code end} if there is none.
   */
  private int next(byte[] bytes, int from, int end) {
    long a = Words.pattern(run[first]);
    long b = Words.pattern(run[second]);
    int gap = second - first;
    long mask = fold;
    for (int at = from + first, stop = end + first; at < stop; at += 32) {
      long h0 = hits(bytes, at, gap, a, b, mask);
      long h1 = hits(bytes, at + 8, gap, a, b, mask);
      long h2 = hits(bytes, at + 16, gap, a, b, mask);
      long h3 = hits(bytes, at + 24, gap, a, b, mask);
      if (((h0 | h1 | h2 | h3) & HIGH_BITS) != 0) {
        int hit = Words.firstByte(h0 & HIGH_BITS, h1 & HIGH_BITS);
        return at - first + (hit < 16 ? hit : 16 + Words.firstByte(h2 & HIGH_BITS, h3 & HIGH_BITS));
      }
    }
    return end;
  }

  /**
   * Sets the high bit of the first byte that is {@code a} with {@code b} a gap away, and none
   * before.
   */
  private static long hits(byte[] bytes, int at, int gap, long a, long b, long fold) {
    long differences = ((Words.get(bytes, at) ^ a) | (Words.get(bytes, at + gap) ^ b)) & ~fold;
    return (differences - Words.ONES) & ~differences;
  }

  private void chooseRarest(byte[] bytes, int from) {
    sampled = true;
    int[] counts = new int[256];
    for (int at = from; at < from + SAMPLE; at++) {
      counts[folded(bytes[at])]++;
    }
    first = rarest(counts, -1);
    second = rarest(counts, first);
  }

  /** The index of the run's rarest byte other than one; 0 if it has no other. */
  private int rarest(int[] counts, int other) {
    int best = -1;
    for (int i = 0; i < run.length; i++) {
      if (i != other && (best < 0 || counts[folded(run[i])] < counts[folded(run[best])])) {
        best = i;
      }
    }
    return Math.max(0, best);
  }

  private int folded(byte value) {
    return (value | (int) fold) & 0xff;
  }
}
