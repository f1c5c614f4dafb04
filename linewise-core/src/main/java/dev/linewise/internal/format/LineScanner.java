package dev.linewise.internal.format;

import dev.linewise.internal.bytes.Words;

/** Finds lines: the scanner of every format whose records are lines, and the base of the rest. */
public final class LineScanner implements RecordScanner {
  private final boolean loneCr;
  private final LineFilter filter;

  public LineScanner(Syntax syntax) {
    this(syntax.loneCr(), new LineFilter(syntax));
  }

  public LineScanner(boolean loneCr, LineFilter filter) {
    this.loneCr = loneCr;
    this.filter = filter;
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
  public void scan(byte[] bytes, int from, int stop, int limit, boolean ended, Frames out) {
    // A line end at stop - 1 is the last that can precede the first boundary at or past stop.
    int end = stop <= from ? from : stop > limit ? limit : guess(bytes, stop - 1, limit, ended);
    if (end == NO_GUESS) {
      end = limit;
    }
    boolean counting = out.countOnly && filter.keepsAll();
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
    out.endAt(exit, lineEnds, stop);
  }

  /** Whether the byte at this place is the last of a line's terminator. */
  public boolean endsLine(byte[] bytes, int at) {
    return bytes[at] == '\n' || (loneCr && bytes[at] == '\r' && bytes[at + 1] != '\n');
  }

  private int count(byte[] bytes, int from, int end, Frames out) {
    out.count = Words.countLineEnds(bytes, from, end, loneCr);
    int exit = out.count == 0 ? from : end;
    while (exit > from && !endsLine(bytes, exit - 1)) {
      exit--;
    }
    return exit;
  }

  private int frame(byte[] bytes, int from, int end, Frames out) {
    findLineControls(bytes, from, end, out);
    int[] starts = out.starts;
    int[] ends = out.ends;
    int[] lines = out.lines;
    int start = from;
    for (int i = 0, count = out.count; i < count; i++) {
      int at = ends[i];
      if (bytes[at] != '\n') {
        return frameAnyLines(bytes, from, out);
      }
      starts[i] = start;
      lines[i] = i;
      start = at + 1;
    }
    return start;
  }

  /** Lists the places that may end a line as the frames' ends. */
  private static void findLineControls(byte[] bytes, int from, int end, Frames out) {
    int count = 0;
    int[] ends = out.ends;
    for (int base = from; base < end; base += 64) {
      if (count + 64 > ends.length) {
        out.reserve(count + 64);
        ends = out.ends;
      }
      long places = Words.lineControls(bytes, base);
      if ((places & (places - 1)) == 0) {
        // In long lines, whether there is one is a toss-up that no branch should have to predict.
        int first = Long.numberOfTrailingZeros(places);
        ends[count] = base + first;
        count += 1 - first / 64;
      } else {
        count = Words.listBits(places, base, ends, count);
      }
    }
    while (count > 0 && ends[count - 1] >= end) {
      count--;
    }
    out.count = count;
  }

  private int frameAnyLines(byte[] bytes, int from, Frames out) {
    int[] ends = out.ends;
    int start = from;
    int count = 0;
    for (int i = 0, places = out.count; i < places; i++) {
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
