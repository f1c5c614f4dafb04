package dev.linewise.internal.format.text;

import dev.linewise.internal.column.Frames;
import dev.linewise.internal.format.LineScanner;
import dev.linewise.internal.format.ScanRequest;

/**
 * Steps through whole lines, scanning a little ahead at a time so that a short scan stays cheap.
 */
final class LineCursor {
  private static final int STEP = 4096;

  private final LineScanner scanner;
  private final Frames ahead = new Frames();
  private byte[] bytes = {};
  private int limit;
  private boolean ended;
  private int index;
  private int lineEndsBefore;

  LineCursor(LineScanner scanner) {
    this.scanner = scanner;
  }

  void open(byte[] bytes, int from, int limit, boolean ended) {
    this.bytes = bytes;
    this.limit = limit;
    this.ended = ended;
    lineEndsBefore = 0;
    index = -1;
    ahead.clear();
    ahead.stopAt(from, 0);
  }

  /** Opens at the first line start after {@code from}; false if there is none. */
  boolean openAfter(byte[] bytes, int from, int limit, boolean ended) {
    int start = scanner.guess(bytes, from, limit, ended);
    open(bytes, start, limit, ended);
    return start != LineScanner.NO_GUESS;
  }

  /** Moves to the next line that is not skipped; false if no whole one is left. */
  boolean next() {
    while (index + 1 >= ahead.count) {
      if (!ahead.end().stopped()) {
        return false;
      }
      lineEndsBefore += ahead.end().lineEnds();
      index = -1;
      ahead.clear();
      scanner.scan(
          new ScanRequest(bytes, ahead.end().exit(), ahead.end().exit() + STEP, limit, ended),
          ahead);
    }
    index++;
    return true;
  }

  int start() {
    return ahead.starts[index];
  }

  int end() {
    return ahead.ends[index];
  }

  /** The line ends between where the cursor was opened and this line. */
  int lineEnds() {
    return lineEndsBefore + ahead.line(index);
  }

  /** Ends a scan after the last whole line. */
  void pause(Frames out) {
    out.pauseAt(ahead.end().exit(), lineEndsBefore + ahead.end().lineEnds());
  }
}
