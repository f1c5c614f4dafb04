package dev.linewise.internal.bytes;

/**
 * Finds a run of bytes in long text. It tests eight places at a step for two of the run's bytes,
 * chosen as the rarest in the first text it searches. One thread uses it at a time.
 */
public final class LiteralFinder {
  private static final int SAMPLE = 4096;
  private static final int LOWER_CASE = 0x20;

  private final byte[] run;
  private final Literal literal;

  /** Set in every byte before it is compared, so that letter case may make no difference. */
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
    for (int at = next(bytes, from, end); at < end; at = next(bytes, at + 1, end)) {
      if (literal.starts(bytes, at, to)) {
        return at;
      }
    }
    return to;
  }

  /**
   * The first place at which both chosen bytes are right; at least {@code end} if there is none.
   */
  private int next(byte[] bytes, int from, int end) {
    long a = Words.pattern(run[first]) | fold;
    long b = Words.pattern(run[second]) | fold;
    int gap = second - first;
    long mask = fold;
    for (int at = from + first, stop = end + first; at < stop; at += 16) {
      long low = ((Words.get(bytes, at) | mask) ^ a) | ((Words.get(bytes, at + gap) | mask) ^ b);
      long high =
          ((Words.get(bytes, at + 8) | mask) ^ a) | ((Words.get(bytes, at + gap + 8) | mask) ^ b);
      low = (low - Words.ONES) & ~low;
      high = (high - Words.ONES) & ~high;
      if (((low | high) & Words.HIGH_BITS) != 0) {
        return at - first + Words.firstByte(low & Words.HIGH_BITS, high & Words.HIGH_BITS);
      }
    }
    return end;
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
