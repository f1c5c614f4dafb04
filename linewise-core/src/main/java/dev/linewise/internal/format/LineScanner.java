package dev.linewise.internal.format;

import dev.linewise.internal.bytes.ByteFinder;
import dev.linewise.internal.bytes.Words;
import dev.linewise.internal.column.Frames;

/** Finds lines: the scanner of every format whose records are lines, and the base of the rest. */
public final class LineScanner implements RecordScanner {
  private final boolean loneCr;
  private final LineRules filter;
  private final ByteFinder finder = new ByteFinder();

  public LineScanner(LineRules rules) {
    loneCr = rules.loneCr();
    filter = rules;
  }

  /** The start of the next line. */
  @Override
  public int guess(byte[] bytes, int from, int limit, boolean ended) {
    for (int at = from; at < limit; at++) {
      at = Words.indexOf(bytes, at, limit, '\n', '\r');
      if (at < limit && endsLine(bytes, at)) {
        return at + 1;
      }
    }
    return NO_GUESS;
  }

  @Override
  public boolean guessesRight() {
    return true;
  }

  @Override
  public void scan(ScanRequest request, Frames out) {
    byte[] bytes = request.bytes();
    int from = request.from();
    int stop = request.stop();
    int limit = request.limit();
    boolean ended = request.ended();
    // A line end at stop - 1 is the last that can precede the first boundary at or past stop.
    int end = stop <= from ? from : stop > limit ? limit : guess(bytes, stop - 1, limit, ended);
    if (end == NO_GUESS) {
      end = limit;
    }
    boolean counting = request.countOnly() && filter.keepsAll();
    int exit = counting ? count(bytes, from, end, out) : frame(bytes, from, end, out);
    int lineEnds = out.count;
    if (ended && exit < end) {
      if (counting) {
        out.count++;
      } else {
        out.add(exit, end, lineEnds);
      }
      exit = end;
    }
    if (!filter.keepsAll()) {
      filter.apply(bytes, out);
    }
    out.consecutiveLines =
        out.count > 0 && !counting && out.lines[out.count - 1] - out.lines[0] == out.count - 1;
    out.ascii = !finder.takeSawNonAscii() && !counting;
    out.endAt(exit, lineEnds, stop);
  }

  /** Whether the byte at this place is the last of a line's terminator. */
  public boolean endsLine(byte[] bytes, int at) {
    return bytes[at] == '\n' || (loneCr && bytes[at] == '\r' && bytes[at + 1] != '\n');
  }

  private int count(byte[] bytes, int from, int end, Frames out) {
    out.count = Words.countLineEnds(bytes, from, end, loneCr);
    int exit = out.count == 0 ? from : end;
    // The unfinished line may be long.
    while (exit - from > 64 && Words.indexOf(bytes, exit - 64, exit, '\n', '\r') == exit) {
      exit -= 64;
    }
    while (exit > from && !endsLine(bytes, exit - 1)) {
      exit--;
    }
    return exit;
  }

  /** Goes a stretch at a time, so that each step finds the one before's work in the cache. */
  private int frame(byte[] bytes, int from, int end, Frames out) {
    int start = from;
    for (int searched = from; searched < end; searched += ByteFinder.STRETCH) {
      int to = Math.min(end, searched + ByteFinder.STRETCH);
      out.reserve(out.count + (to - searched) + ByteFinder.SLACK);
      int found = finder.find(bytes, searched, to, out.ends, out.count);
      start = frameLfLines(bytes, start, found, out);
      if (out.count < found) {
        start = frameAnyLines(bytes, start, found, out);
      }
    }
    return start;
  }

  /** Makes lines of the places listed as ends, while they hold LF. Returns the next start. */
  private static int frameLfLines(byte[] bytes, int from, int found, Frames out) {
    int[] starts = out.starts;
    int[] ends = out.ends;
    int[] lines = out.lines;
    int start = from;
    int i = out.count;
    // The CR of this stretch's first line end may lie in the stretch before.
    if (i < found && ends[i] > from && bytes[ends[i] - 1] == '\r') {
      return start;
    }
    for (; i < found && bytes[ends[i]] == '\n'; i++) {
      starts[i] = start;
      lines[i] = i;
      start = ends[i] + 1;
    }
    out.count = i;
    return start;
  }

  private int frameAnyLines(byte[] bytes, int from, int found, Frames out) {
    int[] ends = out.ends;
    int start = from;
    int count = out.count;
    for (int i = count; i < found; i++) {
      int at = ends[i];
      if (endsLine(bytes, at)) {
        out.starts[count] = start;
        out.lines[count] = count;
        ends[count++] = at > start && bytes[at - 1] == '\r' ? at - 1 : at;
        start = at + 1;
      }
    }
    out.count = count;
    return start;
  }
}
