package dev.linewise.internal.format.text;

import dev.linewise.Option;
import dev.linewise.internal.column.Frames;
import dev.linewise.internal.format.LineScanner;
import dev.linewise.internal.format.RecordScanner;
import dev.linewise.internal.format.ScanRequest;
import dev.linewise.internal.problem.Advice;

/** A record runs up to the next line in which a regular expression is found. */
final class StartScanner implements RecordScanner {
  private final LineCursor lines;
  private final SliceMatcher matcher;

  StartScanner(LineScanner lineScanner, String regex) {
    this.lines = new LineCursor(lineScanner);
    this.matcher = new SliceMatcher(regex);
  }

  @Override
  public int guess(byte[] bytes, int from, int limit, boolean ended) {
    if (!lines.openAfter(bytes, from, limit, ended)) {
      return NO_GUESS;
    }
    try {
      while (lines.next()) {
        if (matcher.find(bytes, lines.start(), lines.end())) {
          return lines.start();
        }
      }
      return NO_GUESS;
    } catch (StackOverflowError e) {
      return NO_GUESS; // The confirmed scan meets the same line, and reports it.
    }
  }

  @Override
  public int recordsInSight() {
    return 2;
  }

  @Override
  public Advice adviceOnLongRecord() {
    return Advice.of("check that {start} is found in each record's first line");
  }

  @Override
  public void scan(ScanRequest request, Frames out) {
    byte[] bytes = request.bytes();
    lines.open(bytes, request.from(), request.limit(), request.ended());
    boolean more = lines.next();
    try {
      while (more) {
        int start = lines.start();
        int lineEnds = lines.lineEnds();
        if (start >= request.stop()) {
          out.stopAt(start, lineEnds);
          return;
        }
        int end;
        do {
          end = lines.end();
          more = lines.next();
        } while (more && !matcher.find(bytes, lines.start(), lines.end()));
        if (!more && !request.ended()) {
          out.pauseAt(start, lineEnds);
          return;
        }
        out.add(start, end, lineEnds);
      }
      lines.pause(out);
    } catch (StackOverflowError e) {
      out.failAt(lines.start(), lines.lineEnds(), SliceMatcher.overflow(Option.START));
    }
  }
}
