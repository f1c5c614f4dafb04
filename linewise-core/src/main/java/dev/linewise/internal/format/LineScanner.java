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
    boolean searching = !counting && request.layouts() == null;
    int exit =
        counting
            ? count(bytes, from, end, out)
            : searching ? frame(bytes, from, end, out) : follow(request, end, out);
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

    out.ascii = !finder.takeSawNonAscii() && searching;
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

  /** Takes the lines one by one, and searches only those that no layout leads through. */
  private int follow(ScanRequest request, int end, Frames out) {
    byte[] bytes = request.bytes();
    int start = request.from();
    while (start < end) {
      int known = request.knownEnd(start, out);
      int next =
          known >= 0 && known < end && bytes[known] == '\n'
              ? known + 1
              : guess(bytes, Math.max(start, known), end, false);
      if (next == NO_GUESS) {
        break;
      }
      out.add(start, contentEnd(bytes, start, next - 1), out.count);
      start = next;
    }
    return start;
  }

  /** Where a line's text ends, given the last byte of its terminator. */
  private static int contentEnd(byte[] bytes, int start, int at) {
    return at > start && bytes[at - 1] == '\r' ? at - 1 : at;
  }

  /** Goes a stretch at a time, so that each step finds the one before's work in the cache. */
  private int frame(byte[] bytes, int from, int end, Frames out) {
    int start = from;
    for (int searched = from; searched < end; searched += ByteFinder.STRETCH) {
      int to = Math.min(end, searched + ByteFinder.STRETCH);
      out.reserve(out.count + (to - searched) + ByteFinder.SLACK);
      int found = finder.find(bytes, searched, to, out.ends, out.count);
      // The CR of this stretch's first line end may lie in the stretch before.
      boolean plain = finder.foundOnlyLfs() && (searched == from || bytes[searched - 1] != '\r');
      start = plain ? frameLfLines(start, found, out) : frameAnyLines(bytes, start, found, out);
    }
    return start;
  }

  /** Makes lines of the places listed as ends, which all hold LF. Returns the next start. */
  private static int frameLfLines(int from, int found, Frames out) {
    int[] starts = out.starts;
    int[] ends = out.ends;
    int first = out.count;
    starts[first] = from;
    for (int i = first; i < found; i++) {
      starts[i + 1] = ends[i] + 1;
    }
    out.addWritten(found - first, first);
    return starts[found];
  }

  private int frameAnyLines(byte[] bytes, int from, int found, Frames out) {
    int[] ends = out.ends;
    int start = from;
    int count = out.count;
    for (int i = count; i < found; i++) {
      int at = ends[i];
      if (endsLine(bytes, at)) {
        out.starts[count] = start;
        ends[count++] = contentEnd(bytes, start, at);
        start = at + 1;
      }
    }
    out.addWritten(count - out.count, out.count);
    return start;
  }
}
