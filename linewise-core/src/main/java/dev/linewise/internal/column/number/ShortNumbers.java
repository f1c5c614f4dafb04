package dev.linewise.internal.column.number;

import dev.linewise.internal.bytes.Digits;

/**
 * Parses a run of values that each fit a word, as whole columns do, with no branch on a value's
 * shape. The results are at {@link Numbers#COMMON_SCALE}. One thread uses it at a time.
 */
public final class ShortNumbers {
  /** Values aligned and then parsed at a time; two short loops run faster than one long one. */
  private static final int CHUNK = 256;

  /** What the digits are multiplied by, for each of {@link Digits#alignVaried}'s shapes. */
  private static final long[] UNITS = new long[16];

  static {
    for (int shape = 0; shape < UNITS.length; shape++) {
      UNITS[shape] = (1 - 2 * (shape & 1)) * Numbers.powerOfTen(Numbers.COMMON_SCALE - shape / 2);
    }
  }

  private final byte[] shapes = new byte[CHUNK];

  /**
   * Parses the slices from index {@code from} up to {@code to}, of which a missing one starts below
   * 0, a chunk at a time. Returns the index of the first chunk that holds another kind of value.
   * Those are for {@link Numbers}.
   */
  public int parse(
      Numbers numbers, byte[] bytes, int[] starts, int[] ends, int from, int to, long[] values) {
    boolean varied = false;
    for (int done = from; done < to; done += CHUNK) {
      int end = Math.min(to, done + CHUNK);
      varied = varied || !parseAlike(numbers, bytes, starts, ends, done, end, values);
      if (varied
          && (numbers.doubtsMark
              || !Digits.alignVaried(bytes, starts, ends, done, end, numbers.mark, values, shapes)
              || !Digits.parseVaried(values, done, end, shapes, UNITS))) {
        return done;
      }
    }
    return to;
  }

  /** The index after the chunk that starts at {@code from}. */
  public static int chunkEnd(int from) {
    return from + CHUNK;
  }

  /** For values with no sign, and the mark where the first has it. */
  private static boolean parseAlike(
      Numbers numbers, byte[] bytes, int[] starts, int[] ends, int from, int to, long[] values) {
    int places = numbers.doubtsMark ? 0 : placesOf(bytes, starts[from], ends[from], numbers.mark);
    long unit = Numbers.powerOfTen(Numbers.COMMON_SCALE - places);
    return places == 0
        ? Digits.parseWhole(bytes, starts, ends, from, to, unit, values)
        : Digits.parseFixed(bytes, starts, ends, from, to, numbers.mark, places, unit, values);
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
}
