package dev.linewise.internal.bytes;

/**
 * Turns masks, which have a bit for each of 64 bytes, into lists of places. It writes two or eight
 * entries at a time, wanted or not, which beats a branch for each. They are written out because
 * Java 17 on Arm miscompiles so short a loop inside a long one.
 */
final class BitLists {
  /** A list needs room for an entry per byte searched, and this many more. */
  static final int SLACK = 72;

  private BitLists() {}

  /**
   * Appends the places of the bits of so many masks, the first of which is for the bytes at {@code
   * from}, to a list of this length. Returns the new length.
   */
  static int append(long[] masks, int count, int from, int[] list, int length) {
    int end = length;
    for (int i = 0; i < count; i++) {
      long bits = masks[i];
      int base = from + 64 * i;
      int at = end;
      end += Long.bitCount(bits);
      do {
        bits = eight(bits, base, list, at);
        at += 8;
      } while (bits != 0);
    }
    return end;
  }

  /** As {@link #append}, and quicker where a mask seldom has more than two bits. */
  static int appendFew(long[] masks, int count, int from, int[] list, int length) {
    int end = length;
    for (int i = 0; i < count; i++) {
      long bits = masks[i];
      int base = from + 64 * i;
      int at = end;
      end += Long.bitCount(bits);
      do {
        bits = two(bits, base, list, at);
        at += 2;
      } while (bits != 0);
    }
    return end;
  }

  private static long eight(long bits, int base, int[] list, int at) {
    return four(four(bits, base, list, at), base, list, at + 4);
  }

  private static long four(long bits, int base, int[] list, int at) {
    return two(two(bits, base, list, at), base, list, at + 2);
  }

  /** Writes the places of the two lowest bits, and returns the other bits. */
  private static long two(long bits, int base, int[] list, int at) {
    long rest = bits & (bits - 1);
    list[at] = base + Long.numberOfTrailingZeros(bits);
    list[at + 1] = base + Long.numberOfTrailingZeros(rest);
    return rest & (rest - 1);
  }
}
