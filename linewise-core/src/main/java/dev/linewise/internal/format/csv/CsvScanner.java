package dev.linewise.internal.format.csv;

import dev.linewise.Option;
import dev.linewise.internal.bytes.ByteFinder;
import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.format.Frames;
import dev.linewise.internal.format.LineRules;
import dev.linewise.internal.format.LineScanner;
import dev.linewise.internal.format.RecordScanner;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;

/** Finds rows and their cells in one pass over the bytes that can matter. */
final class CsvScanner implements RecordScanner {
  private static final int IN_ROW = 0;
  private static final int QUOTED = 1;
  private static final int IN_COMMENT = 2;

  private final CsvRules rules;
  private final LineScanner lineScanner;
  private final LineRules filter;
  private final ByteFinder finder;
  private final int[] places = new int[ByteFinder.STRETCH + ByteFinder.SLACK];
  private final int oneByteDelimiter;
  private final int columns;

  /** The cells of a row whose end needs no second look; 0 if every row's does. */
  private final int usualWidth;

  private final boolean padsShortRows;
  private final boolean skipsBlanks;
  private final RowStarts rowStarts;

  /** Shared, since under a wrong delimiter every row of a block has one. */
  private final Map<Integer, String> reasonsByWidth = new HashMap<>();

  private boolean strayQuote;

  // Where the scan is: in the row at start, rowLine line ends in, and in the cell at cell.
  private int state;
  private int start;
  private int rowLine;
  private int cell;
  private int lineEnds;
  private int cutCount;
  private int escaped;
  private boolean textAfterQuote;

  /** Without column names in the dialect, a row may have any number of cells. */
  CsvScanner(CsvSyntax syntax) {
    rules = new CsvRules(syntax);
    lineScanner = new LineScanner(syntax.lines());
    rowStarts = new RowStarts(this, lineScanner);
    filter = syntax.lines();
    columns = syntax.fields().names().size();
    padsShortRows = syntax.options().is(Option.SHORT_ROWS, "pad");
    skipsBlanks = filter.skipsBlanks();
    int first = rules.delimiter.length == 0 ? CsvRules.NONE : rules.delimiter[0];
    boolean plain = rules.delimiter.length == 1 && !rules.whitespace && !rules.spaced;
    oneByteDelimiter = plain ? first : CsvRules.NONE;
    usualWidth = plain && !syntax.options().isSet(Option.COMMENT) ? columns : 0;
    int tab = rules.whitespace ? '\t' : CsvRules.NONE;
    finder =
        new ByteFinder(
            IntStream.of(first, tab, rules.quote, rules.escape)
                .filter(value -> value != CsvRules.NONE)
                .toArray());
  }

  @Override
  public int guess(byte[] bytes, int from, int limit, boolean ended) {
    int line = lineScanner.guess(bytes, from, limit, ended);
    return guessesRight() ? line : rowStarts.likely(bytes, line, limit, ended);
  }

  @Override
  public boolean guessesRight() {
    return rules.quote == CsvRules.NONE;
  }

  @Override
  public int certainStart(byte[] bytes, int from, int limit) {
    int line = lineScanner.guess(bytes, from, limit, false);
    return line == NO_GUESS || guessesRight()
        ? NO_GUESS
        : rowStarts.certain((byte) rules.quote, bytes, line, limit);
  }

  @Override
  public String hintForLongRecord() {
    return ", or close the quote that this row leaves open";
  }

  @Override
  public void scan(byte[] bytes, int from, int stop, int limit, boolean ended, Frames out) {
    strayQuote = false;
    lineEnds = 0;
    cutCount = 0;
    escaped = -1;
    out.firstCuts[0] = 0;
    beginLine(bytes, from, limit);
    for (int searched = from; searched < limit && start < stop; searched += ByteFinder.STRETCH) {
      int to = Math.min(limit, searched + ByteFinder.STRETCH);
      int found = finder.find(bytes, searched, to, places, 0);
      if (cutCount + found >= out.cuts.length) {
        out.cuts = Arrays.copyOf(out.cuts, 2 * (cutCount + found));
      }
      scanPlaces(bytes, found, stop, limit, out);
    }
    if (ended && start < stop && start < limit) {
      if (state == QUOTED) {
        out.failAt(start, rowLine, "a quote is never closed; close it, or set quote=none");
        return;
      }
      endLine(bytes, limit, out);
      beginLine(bytes, limit, limit);
    }
    out.endAt(start, rowLine, stop);
  }

  /** Whether the last scan met a quote inside an unquoted cell, as one begun in quotes does. */
  boolean metStrayQuote() {
    return strayQuote;
  }

  private void scanPlaces(byte[] bytes, int count, int stop, int limit, Frames out) {
    for (int i = 0; i < count; i++) {
      if (state == IN_ROW) {
        i = passUsual(bytes, i, count, stop, limit, out);
        if (i == count) {
          return;
        }
      }
      int at = places[i];
      if (state == QUOTED) {
        scanQuoted(bytes, at, limit);
      } else if (lineScanner.endsLine(bytes, at)) {
        endLine(bytes, contentEnd(bytes, at), out);
        lineEnds++;
        beginLine(bytes, at + 1, limit);
        if (start >= stop) {
          return;
        }
      } else if (state == IN_ROW && bytes[at] == rules.quote) {
        state = at == cell ? QUOTED : IN_ROW;
        strayQuote |= at != cell;
      } else if (state == IN_ROW && at >= cell && rules.isDelimiter(bytes, at, limit)) {
        out.cuts[cutCount++] = at;
        cell = firstCell(bytes, at + rules.delimiter.length, limit);
      }
    }
  }

  /**
   * Passes what most rows consist of: delimiters of one byte, quotes with nothing between them that
   * matters, and the end of a row that has all its cells. Returns the index of the first other
   * place.
   */
  private int passUsual(byte[] bytes, int from, int count, int stop, int limit, Frames out) {
    int[] cuts = out.cuts;
    int cut = cutCount;
    int i = from;
    for (; i < count; i++) {
      int at = places[i];
      int value = bytes[at];
      if (value == oneByteDelimiter) {
        cuts[cut++] = at;
        cell = at + 1;
      } else if (value == '\n') {
        int row = out.count;
        int firstCut = out.firstCuts[row];
        int end = contentEnd(bytes, at);
        cuts[cut] = end;
        if (cut + 1 - firstCut != usualWidth
            || textAfterQuote
            || at + 1 >= stop
            || mayBeBlank(bytes, cuts[firstCut])) {
          break;
        }
        out.add(start, end, rowLine);
        out.firstCuts[row + 1] = ++cut;
        start = cell = at + 1;
        rowLine = ++lineEnds;
      } else if (value == rules.quote
          && at == cell
          && i + 1 < count
          && bytes[places[i + 1]] == rules.quote
          && endsCell(bytes, places[i + 1] + 1, limit)) {
        i++;
      } else if (value != '\r' || bytes[at + 1] != '\n') {
        break;
      }
    }
    cutCount = cut;
    return i;
  }

  /** Where a line's last cell ends, given the last byte of its terminator. */
  private int contentEnd(byte[] bytes, int at) {
    return at > cell && bytes[at - 1] == '\r' ? at - 1 : at;
  }

  private boolean mayBeBlank(byte[] bytes, int firstCellEnd) {
    return Bytes.isBlank(bytes[start]) || rules.isEmpty(bytes, start, firstCellEnd);
  }

  private void scanQuoted(byte[] bytes, int at, int limit) {
    if (at == escaped) {
      return;
    }
    if (rules.escapesNext(bytes, at)) {
      escaped = at + 1;
    } else if (bytes[at] == rules.quote) {
      state = IN_ROW;
      textAfterQuote |= !endsCell(bytes, at + 1, limit);
    } else if (lineScanner.endsLine(bytes, at)) {
      lineEnds++;
    }
  }

  private void beginLine(byte[] bytes, int at, int limit) {
    start = at;
    rowLine = lineEnds;
    cell = firstCell(bytes, at, limit);
    state = filter.isComment(bytes, at, limit) ? IN_COMMENT : IN_ROW;
    textAfterQuote = false;
  }

  private int firstCell(byte[] bytes, int from, int limit) {
    return rules.whitespace || rules.spaced ? Bytes.skipBlanks(bytes, from, limit) : from;
  }

  private boolean endsCell(byte[] bytes, int at, int limit) {
    return bytes[at] == oneByteDelimiter
        || at == limit
        || lineScanner.endsLine(bytes, at)
        || (bytes[at] == '\r' && bytes[at + 1] == '\n')
        || rules.isDelimiter(bytes, at, limit);
  }

  /** Adds the row that ends here, unless it is blank or a comment. */
  private void endLine(byte[] bytes, int end, Frames out) {
    if (state == IN_COMMENT) {
      return;
    }
    int row = out.count;
    out.add(start, end, rowLine);
    int firstCut = out.firstCuts[row];
    // Blanks at the end of a line separate nothing.
    if (!(rules.whitespace && cell == end && cutCount > firstCut)) {
      out.cuts[cutCount++] = end;
    }
    out.firstCuts[row + 1] = cutCount;
    if (mayBeBlank(bytes, out.cuts[firstCut]) && skipsBlanks && isBlank(bytes, out, row)) {
      out.count--;
      cutCount = firstCut;
    } else if (textAfterQuote || cutCount - firstCut != columns) {
      checkRow(bytes, out, row);
    }
  }

  private boolean isBlank(byte[] bytes, Frames frames, int row) {
    int from = frames.starts[row];
    int end = frames.ends[row];
    return Bytes.skipBlanks(bytes, from, end) == end || rules.emptyFrom(bytes, frames, row, 0);
  }

  private void checkRow(byte[] bytes, Frames frames, int row) {
    int cells = CsvRules.cellCount(frames, row);
    if (textAfterQuote) {
      frames.flawLast(
          "text follows a closing quote; double the quotes inside a quoted cell, or set escape or"
              + " quote=none");
    } else if (cells < columns
        ? !padsShortRows
        : columns > 0 && !rules.emptyFrom(bytes, frames, row, columns)) {
      frames.flawLast(reasonsByWidth.computeIfAbsent(cells, this::wrongWidth));
    }
  }

  private String wrongWidth(int cells) {
    return cells < columns
        ? "the row has only "
            + cells
            + " of "
            + columns
            + " cells; set short-rows=pad, or skip-footer if it is a footer"
        : "the row has "
            + cells
            + " cells, not "
            + columns
            + "; quote cells that hold the delimiter, or set skip-lines if a title stands above"
            + " the header";
  }
}
