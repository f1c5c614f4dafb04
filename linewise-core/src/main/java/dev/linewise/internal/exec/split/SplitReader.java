package dev.linewise.internal.exec.split;

import static java.util.Objects.requireNonNullElse;

import dev.linewise.BadRecord;
import dev.linewise.DataException;
import dev.linewise.internal.column.ScanPosition;
import dev.linewise.internal.query.Query;
import dev.linewise.internal.query.Rows;
import dev.linewise.internal.query.UnseenFieldCheck;
import dev.linewise.internal.query.input.InputFile;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongUnaryOperator;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * Reads one split on one thread, a batch at a time. It fails if it does not arrive where planning
 * said it would, so a file that changed cannot give wrong numbers quietly.
 */
public final class SplitReader implements Closeable {
  private final Split split;
  private final InputFile file;
  private final Query query;
  private final Consumer<BadRecord> skipped;
  private final Rows rows;
  private final ScanParts parts;
  private final FrameReader reader;
  private final long bytesReadBefore;
  private final boolean guessed;
  private long firstOffset;
  private long linesUncounted = -1;
  private boolean loaded;
  private boolean arrived;

  /** {@code skipped} gets the records that {@code on-error=skip} leaves out, in file order. */
  public SplitReader(Split split, Query query, Consumer<BadRecord> skipped) {
    this.split = split;
    this.file = split.file();
    this.query = query;
    this.skipped = skipped;
    rows = new Rows(query);
    parts = new ScanParts(rows);
    bytesReadBefore = file.bytesRead();
    guessed = split.start() == null && split.from() > 0;
    try {
      reader = open();
    } catch (IOException e) {
      throw new DataException(file.name(), e);
    }
  }

  /**
   * The next batch, which may hold no good record; null after the last. A bad record is thrown by
   * the call after the one that gave the records before it.
   */
  public @Nullable Rows next() {
    try {
      while (true) {
        if (loaded) {
          loaded = false;
          rows.settle(this::trueLine, skipped);
        }
        loaded = parts.next();
        if (loaded) {
          return rows;
        }
        checkScan();
        if (arrived || reader.isPast(query)) {
          rows.unseen().passed(file, reader.position());
          return null;
        }
        ScanPosition end = split.end();
        ScanDepth depth = ScanDepth.of(rows, file);
        arrived =
            (end == null || split.to() >= file.length())
                ? reader.scanPast(1, depth)
                : reader.scanTo(reader.place() + end.offset() - reader.position().offset(), depth);
        reader.handTo(parts);
      }
    } catch (IOException e) {
      throw new DataException(file.name(), e);
    }
  }

  /** Passes on the last batch's skipped records now, for a caller that may not ask for another. */
  public void reportSkipped() {
    if (loaded && rows.batch().skipsBadRecords()) {
      loaded = false;
      rows.settle(this::trueLine, skipped);
    }
  }

  public InputFile file() {
    return file;
  }

  /** The fields and tags that the split has shown so far. */
  public UnseenFieldCheck unseen() {
    return rows.unseen();
  }

  /** Where the last batch ended. */
  public ScanPosition position() {
    return requireNonNullElse(parts.rest(), reader.position());
  }

  /** The part of the split that lies before a record's offset, from 0 to 1. */
  public float progress(long offset) {
    ScanPosition end = split.end();
    double done = offset - firstOffset;
    double total = end != null ? end.offset() - firstOffset : split.to() - firstOffset;
    if (end == null && !file.isPlain()) {
      done = file.bytesRead() - bytesReadBefore;
      total = split.to() - split.from();
    }
    return total <= 0 ? 0 : (float) Math.max(0, Math.min(1, done / total));
  }

  /** Segment 0 is what must be passed to reach the split, and segment 1 is the split. */
  private FrameReader open() throws IOException {
    Checkpoint start = split.start();
    boolean whole = start == null && !guessed && split.to() >= file.length();
    if (start == null && !guessed && !whole) {
      start = Checkpoint.first(file);
    }
    long cut = start == null ? split.from() : start.cut();
    FrameReader opened =
        whole
            ? FrameReader.ofWhole(file)
            : new FrameReader(
                file,
                file.newScanner(),
                start == null ? List.of() : start.restarts(),
                cut,
                split.from(),
                split.to());
    try {
      rows.open(file);
      if (start != null) {
        opened.start(start.skip(), start.position());
        if (cut < split.from()) {
          passSegment(opened);
        }
      } else if (guessed) {
        arrived = !opened.startAtGuess(1);
        opened.setPosition(new ScanPosition(cut + opened.place(), 0, 0, 0, 0));
      }
      firstOffset = opened.position().offset();
      return opened;
    } catch (IOException | RuntimeException e) {
      IOUtils.closeQuietly(opened);
      throw e;
    }
  }

  private void passSegment(FrameReader frames) throws IOException {
    boolean passed = false;
    while (!passed && frames.position().line() <= query.lastLine()) {
      passed = frames.scanPast(0, ScanDepth.COUNT);
      throwIfFailed(frames, false, LongUnaryOperator.identity());
    }
  }

  /** Throws if the last scan failed, or did not arrive where it should. */
  private void checkScan() {
    boolean failed = reader.frames().end().failure() != null;
    if (arrived && !failed && split.end() != null && !split.end().equals(reader.position())) {
      throw file.changed();
    }
    throwIfFailed(reader, arrived && reader.atEnd(), this::trueLine);
  }

  private void throwIfFailed(FrameReader frames, boolean atEnd, LongUnaryOperator trueLine) {
    DataException failure =
        ReadFailure.at(
            file,
            frames.position(),
            frames.frames().end().failure(),
            atEnd,
            query.lastLine(),
            trueLine);
    if (failure != null) {
      throw failure;
    }
  }

  /** The line in the file of a batch's line. An unnumbered split counts what precedes it. */
  public long trueLine(long line) {
    if (guessed && linesUncounted < 0) {
      Checkpoint first = Checkpoint.first(file);
      try (FrameReader prefix = new FrameReader(file, file.newScanner(), 0, split.from())) {
        prefix.start(first.skip(), first.position());
        passSegment(prefix);
        linesUncounted = prefix.position().lines();
      } catch (IOException e) {
        throw new DataException(file.name(), e);
      }
    }
    return guessed ? linesUncounted + line : line;
  }

  @Override
  public void close() {
    try {
      reader.close();
    } catch (IOException e) {
      throw new DataException(file.name(), e);
    }
  }
}
