package dev.linewise.internal.op.stats;

import dev.linewise.internal.query.GroupKey;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/** A row per group, sorted by its keys. Rows are made on request, and on any thread. */
public final class StatsResult {
  private static final int FEWEST_WITH_TOTAL = 4;
  private static final BigDecimal SMALLEST_TOTAL = BigDecimal.valueOf(100);

  private final StatsQuery query;
  private final FinalGroups groups;

  /**
   * The numbers of the groups. Sorting them waits, since it is most of the work where few are kept.
   */
  private int[] order;

  private volatile boolean sorted;
  private final long leftOut;
  private final List<String> columns = new ArrayList<>();

  StatsResult(StatsQuery query, FinalGroups groups, long leftOut) {
    this.query = query;
    this.groups = groups;
    this.leftOut = leftOut;
    order = groups.numbers();
    for (GroupKey key : query.keys()) {
      columns.add(key.name());
    }
    columns.addAll(
        query.hasValue() ? List.of("count", "sum", "min", "max", "mean") : List.of("count"));
  }

  public List<String> columns() {
    return columns;
  }

  /** Whether a column holds numbers: a statistic, or a key that is a position. */
  public boolean isNumeric(int column) {
    List<GroupKey> keys = query.keys();
    return column >= keys.size() || (keys.get(column).isNumeric() && !keys.get(column).parity());
  }

  /** The number of rows. */
  public int size() {
    return order.length;
  }

  /** Keeps this many of the largest groups, largest first: by sum, or else by count. */
  public void keepTop(int count) {
    PriorityQueue<Integer> top = new PriorityQueue<>(this::compareRanks);
    for (int group : order) {
      if (top.size() < count) {
        top.add(group);
      } else if (compareRanks(group, top.element()) > 0) {
        top.remove();
        top.add(group);
      }
    }
    order = new int[top.size()];
    for (int i = order.length - 1; i >= 0; i--) {
      order[i] = top.remove();
    }
    sorted = true;
  }

  /** How many values were empty or missing. */
  public long leftOut() {
    return leftOut;
  }

  /**
   * The greatest value if it is the sum of all others, as a total is, and its group would count
   * them twice; else null. Among few or small numbers, that happens by chance. Call it before
   * {@link #keepTop}.
   */
  public @Nullable String likelyTotal() {
    Summary all = groups.overall();
    if (all.count() < FEWEST_WITH_TOTAL
        || all.max().compareTo(SMALLEST_TOTAL) < 0
        || all.max().add(all.max()).compareTo(all.sum()) != 0) {
      return null;
    }
    for (int group : order) {
      Summary of = groups.totals(group);
      if (of.count() > 1 && of.max().compareTo(all.max()) == 0) {
        return Summary.show(all.max());
      }
    }
    return null;
  }

  /** The keys of two groups that differ only in spaces around them; empty if none are found. */
  public List<String> lookalikes() {
    return Lookalikes.find(groups, order, this::sortedOrder);
  }

  /** A row's cells; null for a missing key, and for the statistics of a group without values. */
  public @Nullable String[] row(int index) {
    int group = (sorted ? order : sortedOrder())[index];
    @Nullable String[] row = new @Nullable String[columns.size()];
    groups.decode(group, row);
    int at = query.keys().size();
    if (!query.hasValue()) {
      row[at] = Long.toString(groups.count(group));
      return row;
    }
    Summary of = groups.totals(group);
    row[at] = Long.toString(of.count());
    if (of.count() > 0) {
      row[at + 1] = Summary.show(of.sum());
      row[at + 2] = Summary.show(of.min());
      row[at + 3] = Summary.show(of.max());
      row[at + 4] = of.mean();
    }
    return row;
  }

  /** Of two groups of one size, the one with the earlier key ranks higher. */
  private int compareRanks(int a, int b) {
    int bySize = groups.compareSizes(a, b);
    return bySize != 0 ? bySize : groups.compareKeys(b, a);
  }

  private synchronized int[] sortedOrder() {
    if (!sorted) {
      KeySorter.sort(order, groups);
      sorted = true;
    }
    return order;
  }
}
