package dev.linewise.internal.op.stats;

import dev.linewise.internal.bytes.Wire;
import dev.linewise.internal.bytes.Words;
import dev.linewise.internal.column.Batch;
import dev.linewise.internal.column.number.Numbers;
import dev.linewise.internal.column.value.NumberVector;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntFunction;

/**
 * The exact statistics of each group. Numbers of one scale add up as longs, so each group has a
 * tally for the common scale and one for any other scale it meets. Only numbers with more digits
 * than a long holds need arithmetic on big decimals.
 */
final class Sums {
  /** About what an entry of {@link #large} takes. */
  private static final int LARGE_BYTES = 400;

  private static final int RECENT = 2048;

  private final MemoryBudget budget;
  private final Tallies common;

  /** Numbers the pairs of a group and an uncommon scale. */
  private final KeyTable pairs;

  private final Tallies uncommon;
  private final Map<Integer, Summary> large = new HashMap<>();
  private final byte[] pair = new byte[Words.PADDING];

  /** Pairs met lately, and their ids plus one. */
  private long[] recentPairs = {};

  private int[] recentIds = {};

  Sums(MemoryBudget budget) {
    this.budget = budget;
    common = new Tallies(budget);
    pairs = new KeyTable(budget, true);
    uncommon = new Tallies(budget);
  }

  /** The tallies of {@link Numbers#COMMON_SCALE}, by group. */
  Tallies common() {
    return common;
  }

  /** Adds each selected row's value to its group, and returns how many had none. */
  int addAll(NumberVector values, Batch batch, int[] groups) {
    Tallies tallies = common();
    long[] usual = values.common();
    if (values.areAllUsual() && batch.selectedCount() == batch.size()) {
      tallies.addAll(groups, usual, batch.size());
      return 0;
    }
    int leftOut = 0;
    for (int i = 0, size = batch.size(); i < size; i++) {
      if (usual[i] != Numbers.UNCOMMON) {
        tallies.add(groups[i], usual[i]);
      } else if (batch.isSelected(i)) {
        leftOut += add(values, i, groups[i]) ? 0 : 1;
      }
    }
    return leftOut;
  }

  /** Adds one row's value. False if it has none. */
  boolean add(NumberVector values, int row, int group) {
    if (values.common()[row] != Numbers.UNCOMMON) {
      common.add(group, values.common()[row]);
      return true;
    }
    if (values.isNull(row)) {
      return false;
    }
    BigDecimal value = values.large(row);
    if (value != null) {
      add(group, value);
    } else {
      add(group, values.unscaled(row), values.scale(row));
    }
    return true;
  }

  void add(int group, long unscaled, int scale) {
    uncommon.add(pairId(group, scale), unscaled);
  }

  void add(int group, BigDecimal value) {
    add(group, Summary.of(value));
  }

  /**
   * Adds all but the {@link #common} tallies to other sums, each under its lock. Group {@code g} is
   * {@code groups[g]} in {@code targets.apply(g)}.
   */
  void addUncommonTo(IntFunction<Sums> targets, int[] groups) {
    for (int id = 0; id < pairs.size(); id++) {
      Sums target = targets.apply(groupOf(id));
      synchronized (target) {
        target.uncommon.merge(target.pairId(groups[groupOf(id)], scaleOf(id)), uncommon, id);
      }
    }
    for (Map.Entry<Integer, Summary> entry : large.entrySet()) {
      Sums target = targets.apply(entry.getKey());
      synchronized (target) {
        target.add(groups[entry.getKey()], entry.getValue());
      }
    }
  }

  /** Whether a group's sum is just the {@link Tallies#sumOf} of its common tally. */
  boolean hasPlainSum(int group) {
    return pairs.size() == 0 && large.isEmpty() && common.hasSmallSum(group);
  }

  /** What each of this many groups comes to. Threads may share the function. */
  IntFunction<Summary> totals(int groups) {
    // Chains each group's pairs, as ids plus one.
    int[] firstPair = new int[pairs.size() == 0 ? 0 : groups];
    int[] nextPair = new int[pairs.size()];
    for (int id = 0; id < nextPair.length; id++) {
      nextPair[id] = firstPair[groupOf(id)];
      firstPair[groupOf(id)] = id + 1;
    }
    return group -> {
      Summary totals = common.totals(group, Numbers.COMMON_SCALE);
      for (int id = firstPair.length == 0 ? -1 : firstPair[group] - 1;
          id >= 0;
          id = nextPair[id] - 1) {
        totals = totals.plus(uncommon.totals(id, scaleOf(id)));
      }
      return large.isEmpty() ? totals : totals.plus(large.getOrDefault(group, Summary.NONE));
    };
  }

  /** What this many groups come to together. */
  Summary overall(int groups) {
    Sums all = new Sums(new MemoryBudget());
    all.common.reserve(1);
    for (int group = 0; group < groups; group++) {
      all.common.merge(0, common, group);
    }
    addUncommonTo(group -> all, new int[groups]);
    return all.totals(1).apply(0);
  }

  void write(int groups, Wire.Writer out) {
    for (int group = 0; group < groups; group++) {
      common.write(group, out);
    }
    out.number(pairs.size());
    for (int id = 0; id < pairs.size(); id++) {
      uncommon.write(id, out.number(groupOf(id)).number(scaleOf(id)));
    }
    out.number(large.size());
    for (Map.Entry<Integer, Summary> entry : large.entrySet()) {
      entry.getValue().write(out.number(entry.getKey()));
    }
  }

  /** Fills sums that are still empty. */
  void read(int groups, Wire.Reader in) {
    for (int group = 0; group < groups; group++) {
      common.read(group, in);
    }
    for (int left = in.count(); left > 0; left--) {
      uncommon.read(pairId(in.count(), in.count()), in);
    }
    for (int left = in.count(); left > 0; left--) {
      add(in.count(), Summary.read(in));
    }
  }

  private void add(int group, Summary totals) {
    Summary before = large.get(group);
    if (before == null) {
      budget.spend(LARGE_BYTES + 2L * totals.sum().precision());
    }
    large.put(group, before == null ? totals : before.plus(totals));
  }

  private int pairId(int group, int scale) {
    if (recentIds.length == 0) {
      recentPairs = new long[RECENT];
      recentIds = new int[RECENT];
    }
    long key = ((long) scale << 32) | group;
    int slot = (group * 37 + scale) & (RECENT - 1);
    if (recentIds[slot] == 0 || recentPairs[slot] != key) {
      Words.set(pair, 0, key);
      recentPairs[slot] = key;
      recentIds[slot] = pairs.idOf(pair, 0, Long.BYTES) + 1;
      uncommon.reserve(recentIds[slot]);
    }
    return recentIds[slot] - 1;
  }

  private int groupOf(int id) {
    return (int) Words.get(pairs.bytes(), pairs.start(id));
  }

  private int scaleOf(int id) {
    return (int) (Words.get(pairs.bytes(), pairs.start(id)) >> 32);
  }
}
