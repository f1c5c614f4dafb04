package dev.linewise.internal.bytes;

/** A run of bytes, ready to be compared eight at a step. */
public final class Literal {
  private static final int LOWER_CASE = 0x20;

  private final int length;

  /** Each word of the run, then the mask of its bits that count. */
  private final long[] words;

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
  }

  public int length() {
    return length;
  }

  /** Whether a slice of a padded array starts with this run. */
  public boolean starts(byte[] bytes, int from, int to) {
    if (to - from < length || (differences(bytes, from, 0) | differences(bytes, from, 1)) != 0) {
      return false;
    }
    for (int word = 2; 8 * word < length; word++) {
      if (differences(bytes, from, word) != 0) {
        return false;
      }
    }
    return true;
  }

  private long differences(byte[] bytes, int from, int word) {
    return (Words.get(bytes, from + 8 * word) & words[2 * word + 1]) ^ words[2 * word];
  }
}
