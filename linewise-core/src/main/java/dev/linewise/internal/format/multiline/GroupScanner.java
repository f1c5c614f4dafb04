package dev.linewise.internal.format.multiline;

import dev.linewise.internal.format.Frames;
import dev.linewise.internal.format.LineScanner;
import dev.linewise.internal.format.RecordScanner;

/** A record is a fixed number of lines. Skipped lines do not count toward it. */
final class GroupScanner implements RecordScanner {
  private final LineScanner lineScanner;
  private final int size;
  private final LineCursor lines;

  GroupScanner(LineScanner lineScanner, int size) {
    this.lineScanner = lineScanner;
    this.size = size;
    this.lines = new LineCursor(lineScanner);
  }

  @Override
  public int guess(byte[] bytes, int from, int limit, boolean ended) {
    return size == 1 && lines.openAfter(bytes, from, limit, ended) && lines.next()
        ? lines.start()
        : NO_GUESS;
  }

  @Override
  public int groupSize() {
    return size;
  }

  @Override
  public RecordScanner inGroupsOf(int count) {
    return new GroupScanner(lineScanner, count);
  }

  @Override
  public void scan(byte[] bytes, int from, int stop, int limit, boolean ended, Frames out) {
    lines.open(bytes, from, limit, ended);
    while (lines.next()) {
      int start = lines.start();
      int lineEnds = lines.lineEnds();
      if (start >= stop) {
        out.stopAt(start, lineEnds);
        return;
      }
      int end = lines.end();
      int taken = 1;
      for (; taken < size && lines.next(); taken++) {
        end = lines.end();
      }
      if (taken < size && !ended) {
        out.pauseAt(start, lineEnds);
        return;
      }
      out.add(start, end, lineEnds);
      if (taken < size) {
        out.flawLast(
            "the last record has "
                + taken
                + " of "
                + size
                + " lines; check lines-per-record, and whether the file is cut short or ends in"
                + " blank lines (skip-blank)");
      }
    }
    lines.pause(out);
  }
}
