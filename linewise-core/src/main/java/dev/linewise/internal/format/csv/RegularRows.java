package dev.linewise.internal.format.csv;

import dev.linewise.internal.bytes.SeparatorFinder;
import dev.linewise.internal.bytes.Utf8Bom;
import dev.linewise.internal.bytes.Words;
import dev.linewise.internal.column.Frames;
import dev.linewise.internal.format.LineScanner;
import dev.linewise.internal.format.ScanRequest;
import org.jspecify.annotations.Nullable;

/**
 * Takes rows as long as they are regular: they have all their cells and no more, sound quotes and
 * no escapes, and end in LF or CRLF. It decides nothing about any other row, which is for the
 * {@link RowScanner}.
 */
final class RegularRows {
  /** Searches start this short, so that little is lost where the next row is irregular again. */
  private static final int FIRST_STRETCH = 256;

  private static final short CRLF = '\r' | '\n' << 8;

  private final CsvDialect dialect;
  private final RowRules rules;
  private final LineScanner lines;
  private final SeparatorFinder finder;
  private final int width;

  /** The first bytes of rows that may be no records. */
  private final boolean[] doubtful = new boolean[256];

  /** The first row that is not taken, and the line ends before it. */
  int start;

  int rowLine;

  /** The line ends that have been passed inside that row's quotes. */
  private int lineEndsInRow;

  private RegularRows(CsvDialect dialect, RowRules rules, LineScanner lines) {
    this.dialect = dialect;
    this.rules = rules;
    this.lines = lines;
    width = rules.columns;
    finder =
        new SeparatorFinder(
            orLf(dialect.delimiterStart()), orLf(dialect.quote), !dialect.looseQuotes);
    for (int first = 0; first < doubtful.length; first++) {
      doubtful[first] =
          first <= ' '
              || first == dialect.delimiterStart()
              || (byte) first == Utf8Bom.FIRST_BYTE
              || dialect.lines.mayStartComment((byte) first);
    }
  }

  /** Null for a table that has no regular rows. */
  static @Nullable RegularRows of(CsvDialect dialect, RowRules rules, LineScanner lines) {
    boolean fit =
        rules.columns > 0
            && dialect.delimiter.length <= 1
            && !dialect.whitespace
            && !dialect.spaced
            && isFindable(dialect.delimiterStart())
            && isFindable(dialect.quote)
            && (dialect.quote != dialect.delimiterStart() || dialect.quote == CsvDialect.NONE);
    return fit ? new RegularRows(dialect, rules, lines) : null;
  }

  /**
   * Adds the rows from a row's start on, up to the first that is irregular, is unfinished or starts
   * at or past the request's stop.
   */
  void take(ScanRequest request, int from, int lineEndsBefore, Frames out) {
    byte[] bytes = request.bytes();
    CellIndex cells = CellIndex.of(out);
    start = from;
    rowLine = lineEndsBefore;
    lineEndsInRow = 0;
    finder.restart();
    int listed = cells.firsts[out.count];
    boolean goesOn = true;
    for (int searched = from; goesOn && start < request.stop() && searched < request.limit(); ) {
      int end =
          Math.min(
              request.limit(),
              searched + Math.min(SeparatorFinder.STRETCH, FIRST_STRETCH + searched - from));
      int to =
          dialect.escape == CsvDialect.NONE
              ? end
              : Words.indexOf(bytes, searched, end, dialect.escape);
      cells.reserve(0, listed + (to - searched) + SeparatorFinder.SLACK);
      listed = finder.find(bytes, searched, to, cells.ends, listed);
      goesOn = takeListed(request, listed, out) && to == end && !finder.stopped();
      searched = to;
    }
    cells.mayHaveQuotes |= finder.sawQuote();
    cells.mayHavePairs |= finder.sawPair();
  }

  /** Whether the last {@link #take} may have passed more than ASCII. */
  boolean sawNonAscii() {
    return finder.sawNonAscii();
  }

  /** Adds the rows that the last search has finished; false if one of them was not taken. */
  private boolean takeListed(ScanRequest request, int listed, Frames out) {
    byte[] bytes = request.bytes();
    CellIndex cells = CellIndex.of(out);
    int firstCell = cells.firsts[out.count];
    int rows = (listed - firstCell) / width;
    boolean allWhole = rows == finder.rowEnds && endAtBreaks(bytes, cells.ends, firstCell, rows);
    int end = out.count + (allWhole ? rows : wholeRows(bytes, cells.ends, firstCell, rows));
    out.reserve(end + 1);
    cells.reserve(end + 1, 0);
    int quotedLineEnds = listQuotedLineEnds(bytes);
    int horizon =
        !rules.doubtsSpans
            ? request.limit()
            : quotedLineEnds > 0 ? finder.quotedBreaks[0] : request.limit();
    int taken = frame(bytes, out.count, end, request.stop(), horizon, out);
    addRows(taken, quotedLineEnds, out);
    return allWhole && taken == end && !(rules.doubtsSpans && quotedLineEnds > 0);
  }

  /** Whether no row's last cell would end at a delimiter. */
  private boolean endAtBreaks(byte[] bytes, int[] cellEnds, int firstCell, int rows) {
    int delimiter = dialect.delimiterStart();
    int signs = 0;
    for (int row = 0, cell = firstCell - 1; row < rows; row++) {
      cell += width;
      signs |= (bytes[cellEnds[cell]] ^ delimiter) - 1;
    }
    return signs >= 0;
  }

  /** How many rows in a row have as many cells as they should, by a look at every separator. */
  private int wholeRows(byte[] bytes, int[] cellEnds, int firstCell, int rows) {
    for (int cell = 0; cell < rows * width; cell++) {
      boolean last = cell % width == width - 1;
      if (Words.isBreak(bytes[cellEnds[firstCell + cell]]) != last) {
        return cell / width;
      }
    }
    return rows;
  }

  /** Keeps those of the quoted breaks that end lines, and returns their number. */
  private int listQuotedLineEnds(byte[] bytes) {
    int[] places = finder.quotedBreaks;
    int count = 0;
    for (int i = 0; i < finder.quotedBreakCount; i++) {
      places[count] = places[i];
      count += lines.endsLine(bytes, places[i]) ? 1 : 0;
    }
    places[count] = Integer.MAX_VALUE;
    return count;
  }

  /**
   * Writes the frames from index {@code first} up to {@code end}, while their rows start before the
   * stop and end before the horizon. Returns the index after the last.
   */
  private int frame(byte[] bytes, int first, int end, int stop, int horizon, Frames out) {
    CellIndex cells = CellIndex.of(out);
    int[] cellEnds = cells.ends;
    int[] firstCells = cells.firsts;
    int[] starts = out.starts;
    int[] ends = out.ends;
    int cell = firstCells[first];
    int from = start;
    int row = first;
    for (; row < end && from < stop; row++) {
      cell += width;
      int to = cellEnds[cell - 1];
      int next =
          bytes[to] == '\n'
              ? to + 1
              : (short) Words.get(bytes, to) == CRLF ? to + 2 : Integer.MAX_VALUE;
      starts[row] = from;
      ends[row] = to;
      firstCells[row + 1] = cell;
      if (next > horizon
          || ((doubtful[bytes[from] & 0xff] || rules.mayBeHeader(bytes, from, to))
              && !isRecord(bytes, out, row))) {
        break;
      }
      from = next;
    }
    start = from;
    starts[row] = from;
    return row;
  }

  private boolean isRecord(byte[] bytes, Frames frames, int row) {
    int from = frames.starts[row];
    int to = frames.ends[row];
    return !Words.isBreak(bytes[from])
        && rules.recordStart(bytes, from, to) == from
        && !dialect.lines.isComment(bytes, from, to)
        && !rules.isNoRecord(bytes, frames, row);
  }

  /** Gives the frames that were written their lines. */
  private void addRows(int end, int quotedLineEnds, Frames out) {
    if (quotedLineEnds == 0 && lineEndsInRow == 0) {
      int rows = end - out.count;
      out.addWritten(rows, rowLine);
      rowLine += rows;
      return;
    }
    int[] places = finder.quotedBreaks;
    int passed = 0;
    while (out.count < end) {
      out.addWritten(1, rowLine);
      int next = out.starts[out.count];
      int before = passed;
      passed += (places[passed] - next) >>> 31;
      while (places[passed] < next) {
        passed++;
      }
      rowLine += 1 + lineEndsInRow + passed - before;
      lineEndsInRow = 0;
    }
    lineEndsInRow += quotedLineEnds - passed;
  }

  private static boolean isFindable(int value) {
    return value == CsvDialect.NONE || (value >= 0 && value < 0x80 && !Words.isBreak(value));
  }

  private static int orLf(int value) {
    return value == CsvDialect.NONE ? '\n' : value;
  }
}
