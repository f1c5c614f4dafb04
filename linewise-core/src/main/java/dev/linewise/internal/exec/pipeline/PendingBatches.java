package dev.linewise.internal.exec.pipeline;

import static java.util.Objects.requireNonNull;

import dev.linewise.BadRecord;
import dev.linewise.DataException;
import dev.linewise.internal.bytes.Window;
import dev.linewise.internal.column.Frames;
import dev.linewise.internal.column.ScanPosition;
import dev.linewise.internal.exec.pipeline.BlockQueue.Block;
import dev.linewise.internal.exec.split.ScanParts;
import dev.linewise.internal.query.RowSink;
import dev.linewise.internal.query.Rows;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The batches that a worker has found in its block and not yet decoded. Decoding is the slow step,
 * so it is put off until the worker has passed its position on and the next block can proceed.
 */
final class PendingBatches {
  private static final int MOST_HELD = 3;

  /** With more bad records or cells than these to write, the worker stops to write them. */
  private static final int MOST_BAD = 8192;

  private static final int MOST_UNCOMMITTED = 1 << 20;

  private final BlockSequencer sequencer;
  private final Rows rows;
  private final RowSink sink;
  private final Consumer<BadRecord> skipped;
  private final Frames[] frames = {new Frames(), new Frames(), new Frames()};
  private final int[] starts = new int[MOST_HELD];
  private final ScanPosition[] positions = {
    ScanPosition.ZERO, ScanPosition.ZERO, ScanPosition.ZERO
  };
  private final List<BadRecord> bad = new ArrayList<>();
  private final ScanParts parts;
  private int held;

  /** Cells that an ordered sink has accepted and not given out. */
  private long uncommitted;

  private @Nullable Block block;
  private @Nullable DataException failure;

  PendingBatches(BlockSequencer sequencer, Rows rows, RowSink sink, Consumer<BadRecord> skipped) {
    this.sequencer = sequencer;
    this.rows = rows;
    parts = new ScanParts(rows);
    this.sink = sink;
    this.skipped = skipped;
  }

  void open(Block next) {
    block = next;
    held = 0;
    failure = null;
    rows.open(next.file);
  }

  boolean isFull() {
    return held == MOST_HELD;
  }

  boolean holdsRecords() {
    return held > 0;
  }

  /** Frames to scan into, and then to {@link #add} or to keep in exchange for others. */
  Frames spareFrames() {
    return frames[held];
  }

  void add(Frames scanned, int start, ScanPosition before) {
    frames[held] = scanned;
    starts[held] = start;
    positions[held] = before;
    held += scanned.count > 0 ? 1 : 0;
  }

  /** An error to throw once the records before it are delivered. */
  void failAfter(@Nullable DataException error) {
    failure = error;
  }

  void endOfFile(ScanPosition end) {
    sink.endOfFile(requireNonNull(block).file, end);
  }

  /** Returns false if an earlier block has failed, so that this one no longer matters. */
  boolean deliver(Window window) {
    Block current = requireNonNull(block);
    try {
      for (int i = 0; i < held; i++) {
        deliver(current, window, i);
      }
    } catch (DataException e) {
      failure = e;
    }
    held = 0;
    if (uncommitted > 0 || !bad.isEmpty()) {
      giveOut(current);
    }
    if (failure != null) {
      throw failure;
    }
    return !sequencer.failedBefore(current.number);
  }

  private void deliver(Block current, Window window, int index) {
    parts.open(window, starts[index], frames[index], positions[index]);
    while (parts.next()) {
      sink.accept(rows);
      // A narrow row counts as a few cells, for its position and its line end. Under context, a
      // batch without rows counts too.
      uncommitted +=
          sink.ordered()
              ? 1 + (long) rows.batch().size() * Math.max(4, rows.query().fields().size())
              : 0;
      rows.settle(LongUnaryOperator.identity(), bad::add);
      if (bad.size() > MOST_BAD || uncommitted > MOST_UNCOMMITTED) {
        giveOut(current);
      }
    }
  }

  /** Waits until all earlier blocks have ended, and then writes what this one has ready. */
  private void giveOut(Block current) {
    List<BadRecord> found = List.copyOf(bad);
    boolean commits = uncommitted > 0;
    // A listener or a sink that throws is not given the same again.
    bad.clear();
    uncommitted = 0;
    if (sequencer.await(current.number)) {
      found.forEach(skipped);
      if (commits) {
        sink.commit();
      }
    }
  }
}
