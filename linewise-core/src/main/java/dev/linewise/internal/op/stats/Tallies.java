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
   * Adds so many values to two ids in turn, which may be the same, keeping both tallies in
   * registers.
   */
  void addInTurns(int id, int otherId, long[] values, int count) {
    long sum = 0;
    long highHalves = 0;
    long min = Long.MAX_VALUE;
    long max = Long.MIN_VALUE;
    long otherSum = 0;
    long otherHighHalves = 0;
    long otherMin = Long.MAX_VALUE;
    long otherMax = Long.MIN_VALUE;
    for (int i = 0; i < count - 1; i += 2) {
      long value = values[i];
      long other = values[i + 1];
      sum += value;
      highHalves += value >> 32;
      otherSum += other;
      otherHighHalves += other >> 32;
      if (value < min || value > max || other < otherMin || other > otherMax) {
        min = Math.min(min, value);
        max = Math.max(max, value);
        otherMin = Math.min(otherMin, other);
        otherMax = Math.max(otherMax, other);
      }
    }
    addWrapped(id, count / 2, sum, highHalves, min, max);
    addWrapped(otherId, count / 2, otherSum, otherHighHalves, otherMin, otherMax);
    if (count % 2 == 1) {
      add(id, values[count - 1]);
    }
  }

  /** The sum may have wrapped, and the sum of the values' high halves tells how often. */
  private void addWrapped(int id, int count, long sum, long highHalves, long min, long max) {
    add(STRIDE * id, count, sum, min, max);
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
