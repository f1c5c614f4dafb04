package dev.linewise.internal.op.stats;

import dev.linewise.internal.bytes.Wire;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;

/** For each id, the count, least, greatest and 128-bit sum of some longs. */
final class Tallies {
  private static final int COUNT = 0;

  /** The sum is this, taken as signed, plus 2^64 times the carries. */
  private static final int SUM = 1;

  private static final int CARRIES = 2;
  private static final int MIN = 3;
  private static final int MAX = 4;
  private static final int STRIDE = 5;

  private final MemoryBudget budget;
  private long[] cells = {};

  Tallies(MemoryBudget budget) {
    this.budget = budget;
  }

  /** Makes room for the ids below this one. */
  void reserve(int ids) {
    int old = cells.length;
    if ((long) STRIDE * (ids + 1) > old) {
      cells = Arrays.copyOf(cells, budget.grow(old, STRIDE * (ids + 16L), Long.BYTES));
      for (int at = old - old % STRIDE; at + STRIDE <= cells.length; at += STRIDE) {
        cells[at + MIN] = Long.MAX_VALUE;
        cells[at + MAX] = Long.MIN_VALUE;
      }
    }
  }

  void count(int id) {
    cells[STRIDE * id + COUNT]++;
  }

  void add(int id, long value) {
    add(STRIDE * id, 1, value, value, value);
  }

  /** Adds each of so many values to the tally of the id at its index. */
  void addAll(int[] ids, long[] values, int count) {
    for (int i = 0; i < count; i++) {
      add(ids[i], values[i]);
    }
  }

  /**
   * Adds every {@code step}th value from index {@code from} up to {@code to}, keeping the tally in
   * registers.
   */
  void addEvery(int id, long[] values, int from, int to, int step) {
    // With a constant step, the loop is unrolled and checks no bounds.
    switch (step) {
      case 1 -> addStepping(id, values, from, to, 1);
      case 2 -> addStepping(id, values, from, to, 2);
      default -> addStepping(id, values, from, to, step);
    }
  }

  private void addStepping(int id, long[] values, int from, int to, int step) {
    long sum = 0;
    long highHalves = 0;
    long min = Long.MAX_VALUE;
    long max = Long.MIN_VALUE;
    for (int i = from; i < to; i += step) {
      long value = values[i];
      sum += value;
      highHalves += value >> 32;
      if (value < min) {
        min = value;
      }
      if (value > max) {
        max = value;
      }
    }
    add(STRIDE * id, (to - from + step - 1) / step, sum, min, max);
    // The sum may have wrapped, and the high halves tell how often.
    cells[STRIDE * id + CARRIES] += (highHalves - (sum >> 32) + Integer.MAX_VALUE) >> 32;
  }

  void count(int id, int more) {
    cells[STRIDE * id + COUNT] += more;
  }

  void merge(int id, Tallies other, int otherId) {
    long[] from = other.cells;
    int at = STRIDE * otherId;
    add(STRIDE * id, from[at + COUNT], from[at + SUM], from[at + MIN], from[at + MAX]);
    cells[STRIDE * id + CARRIES] += from[at + CARRIES];
  }

  void write(int id, Wire.Writer out) {
    for (int i = 0; i < STRIDE; i++) {
      out.number(cells[STRIDE * id + i]);
    }
  }

  /** Replaces an id's tally with one that was written. */
  void read(int id, Wire.Reader in) {
    reserve(id + 1);
    for (int i = 0; i < STRIDE; i++) {
      cells[STRIDE * id + i] = in.number();
    }
  }

  long countOf(int id) {
    return cells[STRIDE * id + COUNT];
  }

  /** Whether the sum is all in {@link #sumOf}. */
  boolean hasSmallSum(int id) {
    return cells[STRIDE * id + CARRIES] == 0;
  }

  long sumOf(int id) {
    return cells[STRIDE * id + SUM];
  }

  /** The tally, its longs being numbers of this scale. */
  Summary totals(int id, int scale) {
    int at = STRIDE * id;
    if (cells[at + COUNT] == 0) {
      return Summary.NONE;
    }
    BigDecimal sum = shortest(cells[at + SUM], scale);
    if (cells[at + CARRIES] != 0) {
      BigInteger carried = BigInteger.valueOf(cells[at + CARRIES]).shiftLeft(Long.SIZE);
      sum = sum.add(new BigDecimal(carried, scale));
    }
    return new Summary(
        cells[at + COUNT], sum, shortest(cells[at + MIN], scale), shortest(cells[at + MAX], scale));
  }

  private void add(int at, long count, long sum, long min, long max) {
    long[] tally = cells;
    long before = tally[at + SUM];
    long after = before + sum;
    tally[at + COUNT] += count;
    tally[at + SUM] = after;
    if (((before ^ after) & (sum ^ after)) < 0) {
      tally[at + CARRIES] += Long.signum(sum);
    }
    if (min < tally[at + MIN]) {
      tally[at + MIN] = min;
    }
    if (max > tally[at + MAX]) {
      tally[at + MAX] = max;
    }
  }

  private static BigDecimal shortest(long unscaled, int scale) {
    long digits = unscaled;
    int places = scale;
    for (; places > 0 && digits % 10 == 0; places--) {
      digits /= 10;
    }
    return BigDecimal.valueOf(digits, places);
  }
}
