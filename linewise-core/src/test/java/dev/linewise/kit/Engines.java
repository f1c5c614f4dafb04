package dev.linewise.kit;

import dev.linewise.BadRecord;
import dev.linewise.DataException;
import dev.linewise.internal.column.Batch;
import dev.linewise.internal.exec.pipeline.Pipeline;
import dev.linewise.internal.exec.plan.Planner;
import dev.linewise.internal.exec.plan.RangeResult;
import dev.linewise.internal.exec.plan.RangeScan;
import dev.linewise.internal.exec.plan.ScanRunner;
import dev.linewise.internal.exec.split.Split;
import dev.linewise.internal.exec.split.SplitReader;
import dev.linewise.internal.query.Query;
import dev.linewise.internal.query.RowSink;
import dev.linewise.internal.query.Rows;
import dev.linewise.internal.query.input.InputFile;
import dev.linewise.kit.Outcome.Fault;
import dev.linewise.kit.Outcome.Row;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;

/** Drives the core as engines do, and collects what comes out. */
public final class Engines {
  /** Sends every request and answer through bytes, as a cluster does. */
  public static final ScanRunner REMOTE =
      requests ->
          requests.stream()
              .map(
                  each ->
                      RangeResult.fromBytes(RangeScan.run(each.toBytes(), each.file().storage())))
              .toList();

  private final Query query;
  private final List<Row> rows = new ArrayList<>();
  private final List<Fault> skipped = new ArrayList<>();
  private long count;

  private Engines(Query query) {
    this.query = query;
  }

  /** Makes one split of a file unless {@code split-size} is set. */
  public static Planner planner() {
    return new Planner(REMOTE, 1, file -> Long.MAX_VALUE);
  }

  public static Outcome readPlanned(InputFile file, Query query) {
    return readSplits(() -> planner().splits(List.of(file)), query);
  }

  /** Sends each split through bytes, and reads them in order up to the first error. */
  public static Outcome readSplits(Supplier<List<Split>> splits, Query query) {
    Engines all = new Engines(query);
    return all.outcome(() -> splits.get().forEach(all::read));
  }

  /** Unless it is {@code ordered}, threads run free and their records are sorted afterwards. */
  public static Outcome run(Pipeline pipeline, Query query, boolean ordered) {
    Engines all = new Engines(query);
    pipeline.onSkipped(all::skip);
    return all.outcome(
        () -> {
          pipeline.run(() -> all.new Sink(ordered)).forEach(Sink::commit);
          if (!ordered) {
            all.rows.sort(Comparator.comparingLong(Row::offset));
          }
        });
  }

  public static Outcome run(InputFile file, Query query, int threads) {
    return run(new Pipeline(List.of(file), query).threads(threads), query, true);
  }

  private void read(Split split) {
    InputFile file = split.file();
    Split received = file.isPipe() ? split : Split.fromBytes(split.toBytes(), file.storage());
    try (SplitReader reader = new SplitReader(received, query, this::skip)) {
      for (Rows next = reader.next(); next != null; next = reader.next()) {
        take(next);
      }
    }
  }

  private Outcome outcome(Runnable read) {
    try {
      read.run();
      return new Outcome(rows, count, skipped, null);
    } catch (DataException e) {
      return new Outcome(rows, count, skipped, new Fault(e.line(), e.reason(), null));
    }
  }

  private void skip(BadRecord bad) {
    skipped.add(new Fault(bad.line(), bad.message(), bad.text()));
  }

  private void take(Rows next) {
    Batch batch = next.batch();
    count += batch.selectedCount();
    for (int i = 0; query.depth() != Query.Depth.COUNT && i < batch.size(); i++) {
      if (batch.isSelected(i)) {
        List<String> fields = new ArrayList<>();
        for (int field = 0; field < query.fields().size(); field++) {
          fields.add(next.column(field).string(batch, i));
        }
        rows.add(
            new Row(
                batch.line(i),
                batch.endLine(i),
                batch.number(i),
                batch.offset(i),
                batch.text(i),
                fields));
      }
    }
  }

  private final class Sink implements RowSink {
    private final boolean ordered;
    private Engines held = new Engines(query);

    Sink(boolean ordered) {
      this.ordered = ordered;
    }

    @Override
    public void accept(Rows next) {
      held.take(next);
    }

    @Override
    public boolean ordered() {
      return ordered;
    }

    @Override
    public void commit() {
      rows.addAll(held.rows);
      count += held.count;
      held = new Engines(query);
    }
  }
}
