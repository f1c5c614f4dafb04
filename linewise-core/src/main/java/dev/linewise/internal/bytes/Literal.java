package dev.linewise.internal.bytes;

/** A run of bytes, ready to be compared eight at a step. */
public class Literal {
  private static final int LOWER_CASE = 0x20;

  private final int length;

  /** Each word of the run, then the mask of its bits that count. */
  private final long[] words;

  // The first four entries again, where they take no bounds check to reach.
  private final long first;
  private final long firstMask;
  private final long second;
  private final long secondMask;

  /** With {@code anyCase}, the letters A to Z match in either case. */
  public Literal(byte[] bytes, boolean anyCase) {
    length = bytes.length;
    words = new long[2 * Math.max(2, (length + 7) / 8)];
    for (int i = 0; i < length; i++) {
      int lower = bytes[i] | LOWER_CASE;
      long mask = anyCase && lower >= 'a' && lower <= 'z' ? 0xff ^ LOWER_CASE : 0xff;
      words[i / 8 * 2] |= (bytes[i] & mask) << (8 * (i % 8));
      words[i / 8 * 2 + 1] |= mask << (8 * (i % 8));
    }
    first = words[0];
    firstMask = words[1];
    second = words[2];
    secondMask = words[3];
  }

  public final int length() {
    return length;
  }

  /** Whether a slice of a padded array starts with this run. */
  public final boolean starts(byte[] bytes, int from, int to) {
    return to - from >= length && isAt(bytes, from);
  }

  /**
   * Whether the text stands at a place. With no limit given, it reads at most two words past the
   * first byte that differs.
   */
  public final boolean isAt(byte[] bytes, int at) {
    long differences = (Words.get(bytes, at) & firstMask) ^ first;
    differences |= (Words.get(bytes, at + 8) & secondMask) ^ second;
    return differences == 0 && (length <= 16 || restIsAt(bytes, at));
  }

  private boolean restIsAt(byte[] bytes, int at) {
    for (int word = 2; 8 * word < length; word++) {
      if ((Words.get(bytes, at + 8 * word) & words[2 * word + 1]) != words[2 * word]) {
        return false;
      }
    }
    return true;
  }
}
