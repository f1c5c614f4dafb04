package dev.linewise.internal.exec.split;

import dev.linewise.Option;
import dev.linewise.internal.bytes.Window;
import dev.linewise.internal.column.Frames;
import dev.linewise.internal.column.ScanPosition;
import dev.linewise.internal.format.LineScanner;
import dev.linewise.internal.format.RecordScanner;
import dev.linewise.internal.format.ScanRequest;
import dev.linewise.internal.format.Syntax;
import dev.linewise.internal.query.input.Limits;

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

  public int guess(Window window) {
    return scanner.guess(window.bytes, window.from, window.limit(), window.ended());
  }

  /** Scans from a place up to the first boundary at or past {@code stop}, or for one batch. */
  public void scan(
      Window window, int from, ScanPosition before, long stop, ScanDepth depth, Frames out) {

    boolean mayBeTooLong = window.to - from > maxRecordSize;
    boolean counts = depth.countOnly() && !mayBeTooLong;
    out.clear();
    int batchEnd =
        (int) Math.max(from, Math.min(stop, (long) from + (counts ? 2L : 1L) * BATCH_BYTES));
    scanner.scan(
        new ScanRequest(
            window.bytes,
            from,
            batchEnd,
            window.limit(),
            window.ended(),
            counts,
            before.scannerState(),
            depth.layouts()),
        out);
    if (mayBeTooLong) {
      refuseLongRecord(window, out);
    }
  }

  /** Takes the bytes of a scan from the window's start off it, and adds them to a position. */
  public ScanPosition accept(Window window, Frames frames, ScanPosition before) {
    boolean unterminated =
        window.ended()
            && frames.end().exit() == window.to
            && frames.end().exit() > window.from
            && !lines.endsLine(window.bytes, window.to - 1);
    ScanPosition passed =
        new ScanPosition(
            frames.end().exit() - window.from,
            frames.end().lineEnds() + (unterminated ? 1 : 0),
            frames.count,
            frames.rejections.size(),
            frames.stateChange);
    window.from = frames.end().exit();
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
        frames.failAt(frames.starts[i], frames.line(i), Limits.tooLong(maxRecordSize, scanner));
        frames.keep(0, i);
        return;
      }
    }
    if (!frames.end().stopped()
        && frames.end().failure() == null
        && window.to - frames.end().exit() > mostPending()) {
      frames.failAt(
          frames.end().exit(), frames.end().lineEnds(), Limits.tooLong(maxRecordSize, scanner));
    }
  }
}
