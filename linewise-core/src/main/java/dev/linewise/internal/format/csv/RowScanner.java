package dev.linewise.internal.format.csv;

import dev.linewise.internal.bytes.ByteFinder;
import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.column.Frames;
import dev.linewise.internal.format.LineScanner;
import dev.linewise.internal.format.ScanRequest;
import dev.linewise.internal.problem.Problem;
import org.jspecify.annotations.Nullable;

/**
 * Finds rows and their cells. {@link RegularRows} takes as many as it can. The row at which it
 * stops, and a few after it, go to the state machine here, which knows every rule: a {@link
 * ByteFinder} lists the places of delimiters, quotes, escapes and line ends, and {@link
 * #scanPlaces} takes them one by one.
 */
final class RowScanner {
  private static final int IN_ROW = 0;
  private static final int QUOTED = 1;
  private static final int IN_COMMENT = 2;
  private static final int NOWHERE = -1;
  private static final byte CTRL_Z = 0x1a;

  /**
   * A bad row is ended at its first line, and the lines below are scanned again, only if at most
   * this many of its cells span lines. That bounds how often a byte is scanned.
   */
  private static final int MOST_SPANS = 8;

  /** Fewer bytes of regular rows than this do not pay for the hand-over. */
  private static final int WORTHWHILE_RUN = 512;

  /**
   * Where regular rows are few, the state machine goes on for up to this many bytes before they are
   * tried again.
   */
  private static final int LONGEST_DETOUR = 64 << 10;

  // Searches start short, since one row may be all that is wanted.
  private static final int FIRST_STRETCH = 128;
  private static final int STRETCH = 1024;

  private final CsvDialect dialect;
  private final RowRules rules;
  private final RowProblems problems;
  private final LineScanner lines;
  private final ByteFinder finder;
  private final @Nullable RegularRows regular;
  private final int[] places = new int[STRETCH + ByteFinder.SLACK];
  private final int oneByteDelimiter;

  private CellIndex cells = CellIndex.start(new Frames());
  private int totalsRow = NOWHERE;
  private boolean strayQuote;

  // Where the scan is: in the row at start, rowLine line ends in, and in the cell at cellStart.
  private int state;
  private int start;
  private int rowLine;
  private int cellStart;
  private int lineEnds;

  /** The cells of all rows so far, and so the next index in {@link CellIndex#ends}. */
  private int cellCount;

  /** The places up to this one are text, or lie before the row. */
  private int skipThrough;

  private int doubledQuotes;

  /** The quotes in this cell that {@code loose-quotes} has made text. */
  private int looseQuotes;

  /**
   * Whether a line ended in a cell whose quotes had paired off, as they have in {@code "Big" Jo}.
   */
  private boolean spansAfterPairedQuotes;

  private boolean textAfterQuote;

  // These describe a row with line ends in quotes. A span is a cell that has some.
  private int firstLineEnd;
  private int secondLine;
  private int spans;
  private int lastSpanCell;

  /** Where to search again from, after a bad row was ended at its first line. */
  private int resumeAt;

  RowScanner(CsvDialect dialect, RowRules rules, LineScanner lines) {
    this.dialect = dialect;
    this.rules = rules;
    this.lines = lines;
    boolean plain = dialect.delimiter.length <= 1 && !dialect.whitespace && !dialect.spaced;
    oneByteDelimiter = plain ? dialect.delimiterStart() : CsvDialect.NONE;
    regular = RegularRows.of(dialect, rules, lines);
    finder = dialect.newFinder();
    problems = new RowProblems(dialect, rules);
  }

  /** As {@link RecordScanner#scan}. */
  void scan(ScanRequest request, Frames out) {
    if (regular == null) {
      scanCarefully(request, out);
      return;
    }
    byte[] bytes = request.bytes();
    int stop = request.stop();
    int limit = request.limit();
    begin(bytes, request.from(), limit, out);
    cells.width = rules.columns;
    boolean nonAscii = false;
    int detour = 0;
    int until;
    do {
      regular.take(request, start, lineEnds, out);
      nonAscii |= regular.sawNonAscii();
      detour =
          regular.start - start >= WORTHWHILE_RUN ? 1 : Math.min(4 * detour + 1, LONGEST_DETOUR);
      lineEnds = regular.rowLine;
      cellCount = cells.firsts[out.count];
      beginLine(bytes, regular.start, limit);
      until = Math.min(stop, start + detour);
      if (!scanOn(bytes, until, limit, request.ended(), out)) {
        return;
      }
    } while (start >= until && start < stop && start < limit);
    end(stop, nonAscii, out);
  }

  /** As {@link #scan}, with the state machine alone. */
  void scanCarefully(ScanRequest request, Frames out) {
    begin(request.bytes(), request.from(), request.limit(), out);
    if (scanOn(request.bytes(), request.stop(), request.limit(), request.ended(), out)) {
      end(request.stop(), false, out);
    }
  }

  /**
   * Scans the rest of a row that is never ended at its first line, from a line start inside its
   * quotes.
   */
  void scanRestOfRow(byte[] bytes, int from, int limit, Frames out) {
    begin(bytes, from, limit, out);
    state = QUOTED;
    spans = MOST_SPANS + 1;
    scanOn(bytes, from + 1, limit, false, out);
    end(from + 1, false, out);
  }

  private void begin(byte[] bytes, int from, int limit, Frames out) {
    strayQuote = false;
    lineEnds = 0;
    cellCount = 0;
    cells = CellIndex.start(out);
    beginLine(bytes, from, limit);
  }

  private void end(int stop, boolean sawNonAscii, Frames out) {
    out.ascii = !finder.takeSawNonAscii() && !sawNonAscii;
    out.endAt(start, rowLine, stop);
  }

  /**
   * Runs the state machine from the start of a row; false if that has ended the scan in a failure.
   */
  private boolean scanOn(byte[] bytes, int stop, int limit, boolean ended, Frames out) {
    int from = start;
    for (int searched = from; start < stop && start < limit && (searched < limit || ended); ) {

      int to = Math.min(limit, searched + Math.min(STRETCH, FIRST_STRETCH + searched - from));
      int found = finder.find(bytes, searched, to, places, 0);
      cells.reserve(out.count + found + 1, cellCount + found + 1);
      out.reserve(out.count + found);
      resumeAt = NOWHERE;
      if (searched < limit) {
        scanPlaces(bytes, found, stop, limit, out);
      } else if (state == QUOTED && !(textAfterQuote && spans == 0)) {
        out.failAt(start, rowLine, RowProblems.NEVER_CLOSED);
        return false;
      } else {
        endData(bytes, limit, out);
      }
      searched = resumeAt == NOWHERE ? to : resumeAt;
    }
    return true;
  }

  /** Scans data that has ended, in which the row that starts at {@code row} holds totals. */
  void scanWithTotalsAt(int row, ScanRequest request, Frames out) {
    totalsRow = row;
    scanCarefully(request, out);
    totalsRow = NOWHERE;
  }

  /** Whether the last scan met a quote inside an unquoted cell, as one begun in quotes does. */
  boolean metStrayQuote() {
    return strayQuote;
  }

  private void scanPlaces(byte[] bytes, int count, int stop, int limit, Frames out) {
    for (int i = 0; i < count && start < stop && resumeAt == NOWHERE; i++) {
      int at = places[i];
      if (at <= skipThrough) {
        lineEnds += lines.endsLine(bytes, at) ? 1 : 0;
      } else if (bytes[at] == oneByteDelimiter && state == IN_ROW) {
        endCell(at, at + 1);
      } else if (lines.endsLine(bytes, at)) {
        passLineEnd(bytes, at, limit, out);
      } else if (state == QUOTED) {
        scanQuoted(bytes, at, limit);
      } else if (state == IN_ROW) {
        scanUnquoted(bytes, at, limit);
      }
    }
  }

  /** Notes a line end inside the quoted cell that starts at {@code cellFrom}. */
  private void noteSpan(byte[] bytes, int lineEnd, int cellFrom) {
    if (spans == 0) {
      firstLineEnd = bytes[lineEnd - 1] == '\r' ? lineEnd - 1 : lineEnd;
      secondLine = lineEnd + 1;
    }
    spans += spans == 0 || lastSpanCell != cellFrom ? 1 : 0;
    lastSpanCell = cellFrom;
  }

  private void scanUnquoted(byte[] bytes, int at, int limit) {
    if (bytes[at] == dialect.quote) {
      boolean opens = dialect.opensCell(bytes, cellStart, at);
      state = opens ? QUOTED : IN_ROW;
      strayQuote |= !opens;
      textAfterQuote |= opens && at > cellStart && dialect.verbatim;
      doubledQuotes = 0;
      looseQuotes = 0;
    } else if (dialect.dump && bytes[at] == dialect.escape) {
      skipThrough = at + (bytes[at + 1] == '\r' && bytes[at + 2] == '\n' ? 2 : 1);
    } else if (at >= cellStart && dialect.isDelimiter(bytes, at, limit)) {
      endCell(at, dialect.skipLayout(bytes, at + dialect.delimiter.length, limit));
    }
  }

  private void endCell(int end, int nextStart) {
    cells.ends[cellCount++] = end;
    cellStart = nextStart;
  }

  private void scanQuoted(byte[] bytes, int at, int limit) {
    boolean quote = bytes[at] == dialect.quote;
    // Of the loose quotes in "a "b"", the last closes the cell. In "a ""b"", c" they come in pairs.
    if (dialect.escapesNext(bytes, at)
        && !(quote
            && dialect.looseQuotes
            && doubledQuotes++ % 2 == 0
            && endsCell(bytes, at + 2, limit))) {
      skipThrough = at + 1;
    } else if (quote && endsCell(bytes, at + 1, limit)) {
      state = IN_ROW;
    } else if (quote && !dialect.looseQuotes) {
      state = IN_ROW;
      textAfterQuote = true;
    } else if (quote) {
      looseQuotes++;
    }
  }

  private void passLineEnd(byte[] bytes, int at, int limit, Frames out) {
    int end = contentEnd(bytes, at);
    if (state == QUOTED && !(textAfterQuote && (spans == 0 || mayEndAtFirstLine(end)))) {
      noteSpan(bytes, at, cellStart);
      lineEnds++;
      spansAfterPairedQuotes |= looseQuotes % 2 == 1;
    } else if (endRow(bytes, end, limit, out)) {
      lineEnds++;
      beginLine(bytes, at + 1, limit);
    }
  }

  /** DOS ends a file in Ctrl-Z. */
  private void endData(byte[] bytes, int limit, Frames out) {
    int end = bytes[limit - 1] == CTRL_Z && limit > cellStart ? limit - 1 : limit;
    if (end == start || endRow(bytes, end, limit, out)) {
      beginLine(bytes, limit, limit);
    }
  }

  /**
   * Adds the row that ends here, unless it is no record. False if it was bad and so was ended at
   * its first line, to spare the rows that its open quote took in.
   */
  private boolean endRow(byte[] bytes, int end, int limit, Frames out) {
    if (state == IN_COMMENT) {
      return true;
    }
    int row = out.count;
    int first = rules.recordStart(bytes, start, end);
    out.add(first, end, rowLine);
    cells.width = 0;
    int firstCell = cells.firsts[row];
    // Blanks at the end of a line separate nothing.
    if (!(dialect.whitespace && cellStart == end && cellCount > firstCell)) {
      cells.ends[cellCount++] = end;
    }
    cells.firsts[row + 1] = cellCount;
    boolean totals = start == totalsRow;
    if (totals
        ? rules.totals == RowRules.TotalsRowPolicy.SKIP
        : mayBeNoRecord(bytes, first, cells.ends[firstCell], end)
            && rules.isNoRecord(bytes, out, row)) {
      out.count--;
      cellCount = firstCell;
      return true;
    }
    boolean wrongWidth = rules.hasWrongWidth(bytes, out, row);
    Problem misquoted = misquoted(bytes, end, wrongWidth, cellCount - firstCell);
    if (misquoted != null && spans > 0 && mayEndAtFirstLine(end)) {
      out.ends[row] = cells.ends[firstCell] = firstLineEnd;
      cells.firsts[row + 1] = cellCount = firstCell + 1;
      out.rejectLast(misquoted);
      lineEnds = rowLine + 1;
      resumeAt = secondLine;
      beginLine(bytes, secondLine, limit);
      return false;
    }
    if (totals) {
      out.rejectLast(RowProblems.TOTALS);
    } else if (misquoted != null) {
      out.rejectLast(misquoted);
    } else if (wrongWidth) {
      out.rejectLast(problems.wrongWidth(bytes, out, row));
    }
    return true;
  }

  /** What is wrong with the quotes of the row that ends here; null if they are sound. */
  private @Nullable Problem misquoted(byte[] bytes, int end, boolean wrongWidth, int width) {
    if (textAfterQuote) {
      return problems.textAfterQuote(bytes, start, spans > 0 ? firstLineEnd : end);
    }
    if (spansAfterPairedQuotes && (wrongWidth || rules.startsWithTwoRows(bytes, start, end))) {
      return RowProblems.OPEN_LOOSE_QUOTE;
    }
    // With a surplus cell, even the lines of a rightly quoted row may each look like one.
    boolean surplus = wrongWidth && width > rules.columns;
    return spans > 0 && rules.doubtsSpans && !surplus && rules.linesLookLikeRows(bytes, start, end)
        ? RowProblems.OPEN_QUOTE
        : null;
  }

  /**
   * A row past the size limit stays whole, since a scan that sees less of it must refuse it too.
   */
  private boolean mayEndAtFirstLine(int end) {
    return spans <= MOST_SPANS && end - start <= rules.maxRecordSize;
  }

  private void beginLine(byte[] bytes, int at, int limit) {
    start = at;
    rowLine = lineEnds;
    int first = rules.recordStart(bytes, at, limit);
    cellStart = dialect.skipLayout(bytes, first, limit);
    state = dialect.lines.isComment(bytes, first, limit) ? IN_COMMENT : IN_ROW;
    skipThrough = at - 1;
    textAfterQuote = false;
    spansAfterPairedQuotes = false;
    spans = 0;
  }

  /** Where a line's last cell ends, given the last byte of its terminator. */
  private int contentEnd(byte[] bytes, int at) {
    return at > cellStart && bytes[at - 1] == '\r' ? at - 1 : at;
  }

  private boolean mayBeNoRecord(byte[] bytes, int first, int firstCellEnd, int end) {
    return firstCellEnd == first
        || Bytes.isBlank(bytes[first])
        || rules.mayBeHeader(bytes, first, end);
  }

  /** Whether a cell ends here, or after blanks. */
  private boolean endsCell(byte[] bytes, int from, int limit) {
    int at = Math.min(from, limit);
    while (!endsCellAtOnce(bytes, at, limit)) {
      if (!Bytes.isBlank(bytes[at++]) || dialect.verbatim) {
        return false;
      }
    }
    return true;
  }

  private boolean endsCellAtOnce(byte[] bytes, int at, int limit) {
    return bytes[at] == oneByteDelimiter
        || at == limit
        || lines.endsLine(bytes, at)
        || (bytes[at] == '\r' && bytes[at + 1] == '\n')
        || dialect.isDelimiter(bytes, at, limit)
        || (bytes[at] == CTRL_Z && at + 1 == limit);
  }
}
