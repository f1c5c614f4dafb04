package dev.linewise.internal.op.stats;

import dev.linewise.internal.query.GroupKey;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** A row per group, sorted by its keys. Rows are made on request, and on any thread. */
public final class StatsResult {
  private static final int FEWEST_WITH_TOTAL = 4;
  private static final BigDecimal SMALLEST_TOTAL = BigDecimal.valueOf(100);

  private final StatsQuery query;
  private final Grouper grouper;
  private int[] order;
  private final Sums sums;
  private final IntFunction<Summary> totals;
  private final long leftOut;
  private final List<String> columns = new ArrayList<>();

  StatsResult(StatsQuery query, Grouper grouper, int[] order, Sums sums, long leftOut) {
    this.query = query;
    this.grouper = grouper;
    this.order = order;
    this.leftOut = leftOut;
    this.sums = sums;
    totals = sums.totals(order.length);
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
    record Ranked(int place, @Nullable BigDecimal size) {}
    Comparator<Ranked> smallestFirst =
        Comparator.comparing(
                Ranked::size, Comparator.nullsFirst(Comparator.<BigDecimal>naturalOrder()))
            .thenComparingInt(ranked -> -ranked.place);
    PriorityQueue<Ranked> top = new PriorityQueue<>(smallestFirst);
    for (int place = 0; place < order.length; place++) {
      Ranked next = new Ranked(place, sizeOf(order[place]));
      if (top.size() < count) {
        top.add(next);
      } else if (smallestFirst.compare(next, top.element()) > 0) {
        top.remove();
        top.add(next);
      }
    }
    int[] kept = new int[top.size()];
    for (int i = kept.length - 1; i >= 0; i--) {
      kept[i] = order[top.remove().place];
    }
    order = kept;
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
    Summary all = sums.overall(order.length);
    if (all.count() < FEWEST_WITH_TOTAL
        || all.max().compareTo(SMALLEST_TOTAL) < 0
        || all.max().add(all.max()).compareTo(all.sum()) != 0) {
      return null;
    }
    for (int group : order) {
      Summary of = totals.apply(group);
      if (of.count() > 1 && of.max().compareTo(all.max()) == 0) {
        return Summary.show(all.max());
      }
    }
    return null;
  }

  /** The keys of two groups that differ only in spaces around them; empty if none are found. */
  public List<String> lookalikes() {
    return Lookalikes.find(order, this::keysOf);
  }

  /** A row's cells; null for a missing key, and for the statistics of a group without values. */
  public @Nullable String[] row(int index) {
    int group = order[index];
    @Nullable String[] row = new @Nullable String[columns.size()];
    grouper.decode(group, row);
    int at = query.keys().size();
    if (!query.hasValue()) {
      row[at] = Long.toString(sums.common().countOf(group));
      return row;
    }
    Summary of = totals.apply(group);
    row[at] = Long.toString(of.count());
    if (of.count() > 0) {
      row[at + 1] = Summary.show(of.sum());
      row[at + 2] = Summary.show(of.min());
      row[at + 3] = Summary.show(of.max());
      row[at + 4] = of.mean();
    }
    return row;
  }

  /** Null for a group without values. */
  private @Nullable BigDecimal sizeOf(int group) {
    if (!query.hasValue()) {
      return BigDecimal.valueOf(sums.common().countOf(group));
    }
    Summary of = totals.apply(group);
    return of.count() == 0 ? null : of.sum();
  }

  private List<@Nullable String> keysOf(int group) {
    @Nullable String[] keys = new @Nullable String[query.keys().size()];
    grouper.decode(group, keys);
    return Arrays.asList(keys);
  }
}
