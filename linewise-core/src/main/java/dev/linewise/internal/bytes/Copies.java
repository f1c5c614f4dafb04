package dev.linewise.internal.bytes;

import static dev.linewise.internal.bytes.Words.HIGH_BITS;
import static dev.linewise.internal.bytes.Words.ONES;

/** Copies between padded arrays, two words at a step. They may write into the target's padding. */
public final class Copies {
  private Copies() {}

  /**
   * Copies {@code [from, to)} to a padded target, up to the first byte that is less than the ASCII
   * pattern {@code below} or matches {@code a} or {@code b}. Returns its place, else {@code to}.
   */
  public static int copyUntil(
      byte[] bytes, int from, int to, byte[] target, int targetFrom, long below, long a, long b) {
    // Two words at a step, so that a short value takes one step and no branch on its length.
    for (int at = from; ; at += 16) {
      long first = Words.get(bytes, at);
      long second = Words.get(bytes, at + 8);
      Words.set(target, targetFrom + (at - from), first);
      Words.set(target, targetFrom + (at - from) + 8, second);
      long inFirst = special(first, below, a, b);
      long inSecond = special(second, below, a, b);
      if ((inFirst | inSecond | ((to - at - 17) & Integer.MIN_VALUE)) != 0) {
        return Math.min(to, at + Words.firstByte(inFirst, inSecond));
      }
    }
  }

  /**
   * Copies {@code [from, to)} to a padded target, and tells whether it holds a byte that is less
   * than the ASCII pattern.
   */
  public static boolean copyFindingBelow(
      byte[] bytes, int from, int to, byte[] target, int targetFrom, long below) {
    long hits = 0;
    for (int at = from; ; at += 16) {
      long first = Words.get(bytes, at);
      long second = Words.get(bytes, at + 8);
      Words.set(target, targetFrom + (at - from), first);
      Words.set(target, targetFrom + (at - from) + 8, second);
      first = (first - below) & ~first;
      second = (second - below) & ~second;
      if (to - at <= 16) {
        hits |= Words.prefix(first, to - at) | Words.secondPrefix(second, to - at);
        return (hits & HIGH_BITS) != 0;
      }
      hits |= first | second;
    }
  }

  /** Copies {@code [from, to)} to a padded target, without a call if it is short. */
  public static void copy(byte[] bytes, int from, int to, byte[] target, int targetFrom) {
    if (to - from <= 16) {
      Words.set(target, targetFrom, Words.get(bytes, from));
      Words.set(target, targetFrom + 8, Words.get(bytes, from + 8));
    } else {
      System.arraycopy(bytes, from, target, targetFrom, to - from);
    }
  }

  /** Exact only up to the first hit, since its borrow spoils the bytes after it. */
  private static long special(long word, long below, long a, long b) {
    return ((word - below) | ((word ^ a) - ONES) | ((word ^ b) - ONES)) & ~word & HIGH_BITS;
  }
}
