package dev.linewise.internal.number;

import dev.linewise.internal.bytes.Digits;
import dev.linewise.internal.bytes.Words;

/**
 * Parses a run of values that each fit a word, as whole columns do, with no branch on a value's
 * shape. The results are at {@link Numbers#COMMON_SCALE}.
 */
public final class ShortNumbers {
  /** Values aligned and then parsed at a time; two short loops run faster than one long one. */
  private static final int CHUNK = 256;

  private ShortNumbers() {}

  /**
   * Parses the first slices, of which a missing one starts below 0, and returns how many it did.
   * The rest are for {@link Numbers}.
   */
  public static int parse(
      Numbers numbers, byte[] bytes, int[] starts, int[] ends, int count, long[] values) {
    int places =
        count == 0 || numbers.doubtsMark ? 0 : placesOf(bytes, starts[0], ends[0], numbers.mark);
    long unit = Numbers.POWERS[Numbers.COMMON_SCALE - places];
    int done = 0;
    while (done < count) {
      int to = Math.min(count, done + CHUNK);
      if (!align(bytes, starts, ends, done, to, values)
          || !Digits.parseAll(values, done, to, numbers.mark, places, unit)) {
        break;
      }
      done = to;
    }
    return numbers.doubtsMark
        ? done
        : parseVaried(bytes, starts, ends, done, count, numbers.mark, values);
  }

  /** The bytes after a mark among a slice's last eight; 0 if it has none. */
  private static int placesOf(byte[] bytes, int start, int end, byte mark) {
    for (int at = Math.max(start, end - Long.BYTES); at < end; at++) {
      if (bytes[at] == mark) {
        return end - at - 1;
      }
    }
    return 0;
  }

  /** Returns false unless each slice has one to eight bytes. */
  private static boolean align(
      byte[] bytes, int[] starts, int[] ends, int from, int to, long[] words) {
    int lengths = 0;
    for (int i = from; i < to; i++) {
      int length = ends[i] - starts[i];
      lengths |= length - 1;
      words[i] = Digits.align(Words.get(bytes, starts[i] & ~(starts[i] >> 31)), length);
    }
    return lengths >>> 3 == 0;
  }

  /** Goes on while values are a minus sign and at most eight digits with the mark among them. */
  private static int parseVaried(
      byte[] bytes, int[] starts, int[] ends, int from, int to, byte mark, long[] values) {
    for (int i = from; i < to; i++) {
      if (starts[i] < 0) {
        return i;
      }
      int negative = Words.startsWith(bytes[starts[i]], '-');
      int at = starts[i] + negative;
      long word = Words.get(bytes, at);
      int length = ends[i] - at;
      int whole = Math.min(Words.indexIn(word, mark), length);
      // Without the mark the digits are one number. A mark that is not in the word is not dropped.
      int digits = length + (((whole - length) & (whole - 8)) >> 31);
      if (digits < 1 || digits > 8) {
        return i;
      }
      long value =
          Digits.parseIfDigits(Words.splice(word, whole, Words.get(bytes, at + 1)), digits);
      if (value < 0) {
        return i;
      }
      values[i] = ((value * Numbers.POWERS[8 + whole - digits]) ^ -negative) + negative;
    }
    return to;
  }
}
