package dev.linewise.internal.op.stats;

import dev.linewise.Option;
import dev.linewise.internal.bytes.Wire;
import dev.linewise.internal.bytes.Words;
import dev.linewise.internal.column.Batch;
import dev.linewise.internal.column.number.Numbers;
import dev.linewise.internal.column.value.NumberVector;
import dev.linewise.internal.query.RowSink;
import dev.linewise.internal.query.Rows;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One thread's or one task's share of {@code stats}. Merging is exact, so the result is the same
 * however the records were shared out.
 */
public final class Aggregator implements RowSink {
  /** So few groups stay in the cache, and are not worth handing over. */
  private static final int FEW_GROUPS = 8192;

  /** So many groups no longer fit in the cache. */
  private static final int MANY_GROUPS = 1 << 15;

  /**
   * Where keys seldom repeat, this many rows pass the thread's own groups by before those are tried
   * again.
   */
  private static final int ROWS_PASSING_BY = 1 << 21;

  private final StatsQuery query;
  private final SharedGroups shared;
  private Groups own;
  private Grouper grouper;
  private int[] ids = {};
  private long leftOut;
  private @Nullable WaitingRows waiting;
  private long rowsInOwn;
  private long rowsToPassBy;

  /**
   * Makes aggregators that take rows of the query's selection, and have one budget of memory. They
   * must all be merged into one before that is read.
   */
  public static Supplier<Aggregator> sharingMemory(StatsQuery query) {
    SharedGroups shared = new SharedGroups(new MemoryBudget());
    return () -> new Aggregator(query, shared);
  }

  Aggregator(StatsQuery query, SharedGroups shared) {
    this.query = query;
    this.shared = shared;
    own = new Groups(shared.budget, true);
    grouper = new Grouper(query.keys(), own.keys);
    if (query.keys().isEmpty()) {
      own.keys.idOf(new byte[Words.PADDING], 0, 0); // There is a row even for no records.
      own.reserve();
    }
  }

  @Override
  public void accept(Rows rows) {
    NumberVector values = query.hasValue() ? (NumberVector) rows.vector(query.keys().size()) : null;
    // The rows of an exploded record share its keys, which may be long.
    if (rowsToPassBy > 0 && !rows.file().uses(Option.EXPLODE)) {
      passBy(rows, values);
    } else {
      addToOwn(rows, values);
    }
    boolean seldomRepeat = rowsInOwn < 2L * own.size();
    if (own.size() > FEW_GROUPS
        && (shared.budget.isTight()
            || shared.isUsed()
            || (seldomRepeat && own.size() > MANY_GROUPS))) {
      rowsToPassBy = seldomRepeat ? ROWS_PASSING_BY : 0;
      handOver();
    }
  }

  /**
   * Sends rows on to the shared groups. Only those with a long key or a rare value go to the
   * thread's own.
   */
  private void passBy(Rows rows, @Nullable NumberVector values) {
    WaitingRows target = waiting != null ? waiting : new WaitingRows(shared.parts());
    waiting = target;
    rowsToPassBy -= rows.batch().selectedCount();
    grouper.forEachKey(
        rows,
        (row, bytes, start, end) -> {
          long value = values == null ? Numbers.UNCOMMON : values.common()[row];
          if (end - start <= WaitingRows.LONGEST_KEY
              && (values == null || value != Numbers.UNCOMMON)) {
            target.add(bytes, start, end, value);
          } else {
            addToOwn(own.keys.idOf(bytes, start, end), values, row);
          }
        });
  }

  private void addToOwn(int id, @Nullable NumberVector values, int row) {
    rowsInOwn++;
    own.reserve();
    if (values == null) {
      own.sums.common().count(id);
    } else if (!own.sums.add(values, row, id)) {
      leftOut++;
    }
  }

  private void addToOwn(Rows rows, @Nullable NumberVector values) {
    Batch batch = rows.batch();
    rowsInOwn += batch.selectedCount();
    if (batch.size() > ids.length) {
      ids = new int[batch.size() + batch.size() / 4];
    }
    int period = grouper.groupFirstPeriod(rows, ids);
    if (period > 0
        && period <= Math.min(2, batch.size())
        && (values == null || values.areAllUsual())) {
      addInTurns(ids[0], ids[period - 1], values, batch.size());
    } else {
      grouper.group(rows, ids, period);
      own.reserve();
      if (values != null) {
        leftOut += own.sums.addAll(values, batch, ids);
      } else {
        count(batch);
      }
    }
  }

  private void count(Batch batch) {
    Tallies tallies = own.sums.common();
    for (int i = 0; i < batch.size(); i++) {
      if (batch.isSelected(i)) {
        tallies.count(ids[i]);
      }
    }
  }

  /** For rows that go to two groups in turn, which may be the same. */
  private void addInTurns(int id, int otherId, @Nullable NumberVector values, int size) {
    own.reserve();
    Tallies tallies = own.sums.common();
    if (values != null) {
      tallies.addInTurns(id, otherId, values.common(), size);
    } else {
      tallies.count(id, size - size / 2);
      tallies.count(otherId, size / 2);
    }
  }

  private void handOver() {
    own.moveTo(shared.parts());
    rowsInOwn = 0;
    own = new Groups(shared.budget, true);
    grouper = new Grouper(query.keys(), own.keys);
  }

  /** Takes over another aggregator's groups, which leaves that one of no use. */
  public void merge(Aggregator other) {
    other.flush();
    add(other.own);
    if (other.shared != shared) {
      other.shared.settle();
      other.shared.take().forEach(this::add);
    }

    leftOut += other.leftOut;
  }

  /** Merges what {@link #toBytes} gave for the same query. */
  public void merge(byte[] partial) {
    Wire.Reader in = new Wire.Reader(partial);
    for (int left = in.count(); left > 0; left--) {
      add(Groups.read(in));
    }
    leftOut += in.number();
  }

  public byte[] toBytes() {
    List<Groups> parts = parts();
    Wire.Writer out = new Wire.Writer().number(parts.size());
    for (Groups part : parts) {
      part.write(out);
    }
    return out.number(leftOut).toBytes();
  }

  /** The result, once all is merged. */
  public StatsResult result() {
    return new StatsResult(query, new FinalGroups(parts(), query), leftOut);
  }

  private void add(Groups groups) {
    groups.moveTo(shared.isUsed() ? shared.parts() : List.of(own));
  }

  /** All groups, each in one part. */
  private List<Groups> parts() {
    if (!shared.isUsed()) {
      return List.of(own);
    }
    handOver();
    flush();
    shared.settle();
    return shared.parts();
  }

  /** Whether any row has gone straight to the shared groups. A test of that path must know. */
  boolean hasSharedRows() {
    return waiting != null;
  }

  private void flush() {
    if (waiting != null) {
      waiting.flush();
    }
  }
}
