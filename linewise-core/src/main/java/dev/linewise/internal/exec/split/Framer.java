package dev.linewise.internal.exec.split;

import dev.linewise.DataException;
import dev.linewise.Option;
import dev.linewise.internal.bytes.Window;
import dev.linewise.internal.column.Frames;
import dev.linewise.internal.column.ScanPosition;
import dev.linewise.internal.format.LineScanner;
import dev.linewise.internal.format.RecordScanner;
import dev.linewise.internal.format.Syntax;
import dev.linewise.internal.query.input.InputFile;
import dev.linewise.internal.query.input.Limits;
import org.jspecify.annotations.Nullable;

/** Runs a scanner over a window, and turns what it finds into running totals. */
public final class Framer {
  /** No scan goes much further, which bounds the records in a batch. */
  private static final int BATCH_BYTES = 1280 << 10;

  private static final int SHORT_RECORD = 8 << 10;

  private final RecordScanner scanner;
  private final LineScanner lines;
  private final long maxRecordSize;

  public Framer(Syntax syntax, RecordScanner scanner) {
    this.scanner = scanner;
    lines = new LineScanner(syntax.lines());
    maxRecordSize = syntax.options().number(Option.MAX_RECORD_SIZE);
  }

  /**
   * The error of a file whose data ends at this position, such as an element left open; else null.
   */
  public static @Nullable DataException failureAtEnd(InputFile file, ScanPosition end) {
    String reason = end.depth() == 0 ? null : file.newScanner().failureAtEnd(end.depth());
    return reason == null ? null : new DataException(file.name(), end.lines(), reason);
  }

  /** The error of a scan that failed at this position. */
  public static DataException failure(InputFile file, ScanPosition at, String reason) {
    return new DataException(file.name(), at.line(), file.syntax().located(at.offset(), reason));
  }

  public int guess(Window window) {
    return scanner.guess(window.bytes, window.from, window.limit(), window.ended());
  }

  /** Scans from a place up to the first boundary at or past {@code stop}, or for one batch. */
  public void scan(
      Window window, int from, ScanPosition before, long stop, boolean countOnly, Frames out) {
    out.depthBefore = before.depth();
    boolean mayBeTooLong = window.to - from > maxRecordSize;
    out.clear(countOnly && !mayBeTooLong);
    int batchEnd =
        (int) Math.max(from, Math.min(stop, (long) from + (out.countOnly ? 2L : 1L) * BATCH_BYTES));
    scanner.scan(window.bytes, from, batchEnd, window.limit(), window.ended(), out);
    if (mayBeTooLong) {
      refuseLongRecord(window, out);
    }
  }

  /** Takes the bytes of a scan from the window's start off it, and adds them to a position. */
  public ScanPosition accept(Window window, Frames frames, ScanPosition before) {
    boolean unterminated =
        window.ended()
            && frames.exit == window.to
            && frames.exit > window.from
            && !lines.endsLine(window.bytes, window.to - 1);
    ScanPosition passed =
        new ScanPosition(
            frames.exit - window.from,
            frames.lineEnds + (unterminated ? 1 : 0),
            frames.count,
            frames.rejections.size(),
            frames.depthChange);
    window.from = frames.exit;
    return before.plus(passed);
  }

  /**
   * How large a window with an unfinished record should grow before it is scanned again. Doubling
   * keeps the time for a long record linear. A short one does not wait, as a pipe may be slow.
   */
  public int retrySize(Window window) {
    if (window.size() < SHORT_RECORD) {
      return window.size() + 1;
    }
    return (int) Math.max(window.size() + 1, Math.min(2L * window.size(), mostPending() + 1));
  }

  long mostPending() {
    return maxRecordSize * scanner.recordsInSight() + Limits.SLACK;
  }

  private void refuseLongRecord(Window window, Frames frames) {
    for (int i = 0; i < frames.count; i++) {
      if (frames.ends[i] - frames.starts[i] > maxRecordSize) {
        frames.failAt(frames.starts[i], frames.lines[i], Limits.tooLong(maxRecordSize, scanner));
        frames.keep(0, i);
        return;
      }
    }
    if (!frames.stopped && frames.failure == null && window.to - frames.exit > mostPending()) {
      frames.failure = Limits.tooLong(maxRecordSize, scanner);
    }
  }
}
