package dev.linewise.internal.op.stats;

import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.bytes.Wire;
import dev.linewise.internal.bytes.Words;
import dev.linewise.internal.column.Batch;
import dev.linewise.internal.column.value.NumberVector;
import dev.linewise.internal.query.RowSink;
import dev.linewise.internal.query.Rows;
import java.util.Arrays;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One thread's or one task's share of {@code stats}. Merging is exact, so the result is the same
 * however the records were shared out.
 */
public final class Aggregator implements RowSink {
  private final StatsQuery query;
  private final KeyTable groups;
  private final Grouper grouper;
  private final Sums sums;

  private int[] ids = {};
  private long leftOut;

  /** Makes aggregators that take rows of the query's selection, and have one budget of memory. */
  public static Supplier<Aggregator> sharingMemory(StatsQuery query) {
    MemoryBudget budget = new MemoryBudget();
    return () -> new Aggregator(query, budget);
  }

  private Aggregator(StatsQuery query, MemoryBudget budget) {
    this.query = query;
    groups = new KeyTable(budget);
    grouper = new Grouper(query.keys(), groups);
    sums = new Sums(budget);

    if (query.keys().isEmpty()) {
      groups.idOf(new byte[Words.PADDING], 0, 0); // There is a row even for no records.
      sums.common().reserve(1);
    }
  }

  @Override
  public void accept(Rows rows) {
    Batch batch = rows.batch();

    NumberVector values = query.hasValue() ? (NumberVector) rows.vector(query.keys().size()) : null;
    if (batch.size() > ids.length) {
      ids = new int[batch.size() + batch.size() / 4];
    }
    int period = values != null && !values.areAllUsual() ? 0 : grouper.groupFirstPeriod(rows, ids);
    if (period > 0) {
      addInTurns(values, batch.size(), period);
      return;
    }
    grouper.group(rows, ids);
    sums.common().reserve(groups.size());
    if (values != null) {
      leftOut += sums.addAll(values, batch, ids);
      return;
    }
    for (int i = 0; i < batch.size(); i++) {
      if (batch.isSelected(i)) {
        sums.common().count(ids[i]);
      }
    }
  }

  /** For rows that go to the groups of the first {@code period} in turn. */
  private void addInTurns(@Nullable NumberVector values, int size, int period) {
    sums.common().reserve(groups.size());
    for (int first = 0; first < Math.min(period, size); first++) {
      if (values != null) {
        sums.common().addEvery(ids[first], values.common(), first, size, period);
      } else {
        sums.common().count(ids[first], (size - first + period - 1) / period);
      }
    }
  }

  public void merge(Aggregator other) {
    int[] mine = groups.addAll(other.groups);
    sums.common().reserve(groups.size());
    sums.merge(other.sums, mine);

    leftOut += other.leftOut;
  }

  /** Merges what {@link #toBytes} gave for the same query. */
  public void merge(byte[] partial) {
    Wire.Reader in = new Wire.Reader(partial);
    Aggregator other = new Aggregator(query, new MemoryBudget());
    int count = in.count();
    for (int id = 0; id < count; id++) {
      byte[] key = in.bytes();
      other.groups.idOf(Bytes.padded(key), 0, key.length);
    }
    other.sums.read(count, in);

    other.leftOut = in.number();
    merge(other);
  }

  public byte[] toBytes() {
    Wire.Writer out = new Wire.Writer().number(groups.size());
    for (int id = 0; id < groups.size(); id++) {
      out.bytes(Arrays.copyOfRange(groups.bytes(), groups.start(id), groups.end(id)));
    }
    sums.write(groups.size(), out);
    return out.number(leftOut).toBytes();
  }

  /** The result, once all is merged. */
  public StatsResult result() {

    return new StatsResult(query, grouper, KeySorter.sortedIds(groups), sums, leftOut);
  }
}
