package dev.linewise.internal.format.csv;

import dev.linewise.Option;
import dev.linewise.internal.bytes.ByteFinder;
import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.format.Frames;
import dev.linewise.internal.format.LineFilter;
import dev.linewise.internal.format.LineScanner;
import dev.linewise.internal.format.RecordScanner;
import dev.linewise.internal.format.Syntax;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Finds rows and their cells in one pass over the bytes that can matter. */
final class CsvScanner implements RecordScanner {
  private static final int GUESSED_LINES = 64;
  private static final int TRIAL_BYTES = 512;
  private static final int FLAW_DOUBT = 2;

  /** In place of a byte: there are no more. */
  private static final int END = CsvRules.NONE + 1;

  private final CsvRules rules;
  private final LineScanner lineScanner;
  private final LineFilter filter;
  private final long[] special;
  private final int oneByteDelimiter;
  private final int columns;
  private final boolean padsShortRows;
  private final boolean skipsBlanks;
  private final Frames trial = new Frames();

  /** Whether the last scan met a quote inside an unquoted cell, as one begun in quotes does. */
  private boolean strayQuote;

  private boolean textAfterQuote;
  private int lineEnds;

  /** Without column names in the dialect, a row may have any number of cells. */
  CsvScanner(Syntax syntax) {
    rules = new CsvRules(syntax);
    lineScanner = new LineScanner(syntax.loneCr(), LineFilter.NONE);
    filter = new LineFilter(syntax);
    columns = syntax.dialect().names().size();
    padsShortRows = syntax.options().is(Option.SHORT_ROWS, "pad");
    skipsBlanks = syntax.skipsBlanks();
    int first = rules.delimiter.length == 0 ? CsvRules.NONE : rules.delimiter[0];
    boolean plain = rules.delimiter.length == 1 && !rules.whitespace && !rules.spaced;
    oneByteDelimiter = plain ? first : CsvRules.NONE;
    int tab = rules.whitespace ? '\t' : CsvRules.NONE;
    special =
        ByteFinder.patterns(
            IntStream.of(first, tab, rules.quote, rules.escape)
                .filter(value -> value != CsvRules.NONE)
                .toArray());
  }

  /** The first line start from which the next rows look right, else the least doubtful one. */
  @Override
  public int guess(byte[] bytes, int from, int limit, boolean ended) {
    int candidate = lineScanner.guess(bytes, from, limit, ended);
    int best = candidate;
    int leastDoubt = guessesRight() ? 0 : Integer.MAX_VALUE;
    for (int i = 0; i < GUESSED_LINES && candidate != NO_GUESS && leastDoubt > 0; i++) {
      trial.clear(false);
      scan(bytes, candidate, candidate + TRIAL_BYTES, limit, ended, trial);
      boolean flawed = !trial.flaws.isEmpty() || trial.failure != null;
      int doubt = (flawed ? FLAW_DOUBT : 0) + (strayQuote ? 1 : 0);
      if (doubt < leastDoubt) {
        best = candidate;
        leastDoubt = doubt;
      }
      // Once the trial's first row is clean, what is wrong further down is the data's own fault.
      boolean firstRowFlawed = !trial.flaws.isEmpty() && trial.flaws.get(0).index() == 0;
      if (!strayQuote && !firstRowFlawed && trial.count > 0) {
        return candidate;
      }
      candidate = lineScanner.guess(bytes, candidate, limit, ended);
    }
    return best;
  }

  @Override
  public boolean guessesRight() {
    return rules.quote == CsvRules.NONE;
  }

  @Override
  public String hintForLongRecord() {
    return ", or close the quote that this row leaves open";
  }

  @Override
  public void scan(byte[] bytes, int from, int stop, int limit, boolean ended, Frames out) {
    strayQuote = false;
    textAfterQuote = false;
    lineEnds = 0;
    out.firstCuts[0] = 0;
    int start = skipComments(bytes, from, stop, limit, ended);
    int rowLine = lineEnds;
    int cell = firstCell(bytes, start, limit);
    int[] cuts = out.cuts;
    int cutCount = 0;
    boolean quoted = false;
    // What cuts a cell with no more ado: the delimiter, if that is one byte, outside quotes.
    int cutter = oneByteDelimiter;
    ByteFinder finder = new ByteFinder(bytes, start, limit, special);
    while (start < stop && start < limit) {
      int at = finder.next();
      if (cutCount == cuts.length) {
        cuts = Arrays.copyOf(cuts, 2 * cutCount);
        out.cuts = cuts;
      }
      int found = at < limit ? bytes[at] : END;
      if (found == cutter) {
        cuts[cutCount++] = at;
        cell = at + 1;
      } else if (found == END && (quoted || !ended)) {
        if (ended) {
          out.failAt(start, rowLine, "a quote is never closed; close it, or set quote=none");
          return;
        }
        break;
      } else if (quoted) {
        if (rules.escapesNext(bytes, at)) {
          finder.skipTo(at + 2);
        } else if (found == rules.quote) {
          quoted = false;
          cutter = oneByteDelimiter;
          textAfterQuote |= !endsCell(bytes, at + 1, limit);
        } else if (lineScanner.endsLine(bytes, at)) {
          lineEnds++;
        }
      } else if (found == END || lineScanner.endsLine(bytes, at)) {
        int end = found == END ? limit : at > cell && bytes[at - 1] == '\r' ? at - 1 : at;
        cuts[cutCount++] = end;
        cutCount = addRow(bytes, start, cell, end, rowLine, cutCount, out);
        lineEnds += found == END ? 0 : 1;
        start = Math.min(limit, at + 1);
        if (filter.isComment(bytes, start, limit)) {
          start = skipComments(bytes, start, stop, limit, ended);
          finder.skipTo(start);
        }
        rowLine = lineEnds;
        cell = firstCell(bytes, start, limit);
      } else if (found == rules.quote) {
        quoted = at == cell;
        strayQuote |= !quoted;
        cutter = quoted ? CsvRules.NONE : cutter;
      } else if (at >= cell && rules.isDelimiter(bytes, at, limit)) {
        cuts[cutCount++] = at;
        cell = firstCell(bytes, at + rules.delimiter.length, limit);
      }
    }
    out.endAt(start, rowLine, stop);
  }

  private int firstCell(byte[] bytes, int start, int limit) {
    return rules.whitespace || rules.spaced ? Bytes.skipBlanks(bytes, start, limit) : start;
  }

  /** The start of the next line that is no whole comment. */
  private int skipComments(byte[] bytes, int from, int stop, int limit, boolean ended) {
    int start = from;
    while (start < stop && filter.isComment(bytes, start, limit)) {
      int next = lineScanner.guess(bytes, start, limit, ended);
      if (next == NO_GUESS) {
        return ended ? limit : start; // No row can end before the limit either.
      }
      lineEnds++;
      start = next;
    }
    return start;
  }

  private boolean endsCell(byte[] bytes, int at, int limit) {
    return bytes[at] == oneByteDelimiter
        || at == limit
        || lineScanner.endsLine(bytes, at)
        || (bytes[at] == '\r' && bytes[at + 1] == '\n')
        || rules.isDelimiter(bytes, at, limit);
  }

  /** Adds a row unless it is blank, and returns how many cuts all rows now have. */
  private int addRow(
      byte[] bytes, int start, int lastCell, int end, int line, int cuts, Frames out) {
    int row = out.count;
    out.add(start, end, line);
    int firstCut = out.firstCuts[row];
    // Blanks at the end of a line separate nothing.
    int cutCount = rules.whitespace && lastCell == end && cuts > firstCut + 1 ? cuts - 1 : cuts;
    out.firstCuts[row + 1] = cutCount;
    boolean mayBeBlank =
        Bytes.isBlank(bytes[start]) || rules.isEmpty(bytes, start, out.cuts[firstCut]);
    if (mayBeBlank && skipsBlanks && isBlank(bytes, out, row)) {
      out.count--;
      cutCount = firstCut;
    } else if (textAfterQuote || cutCount - firstCut != columns) {
      checkRow(bytes, out, row);
    }
    textAfterQuote = false;
    return cutCount;
  }

  private boolean isBlank(byte[] bytes, Frames frames, int row) {
    int start = frames.starts[row];
    int end = frames.ends[row];
    return Bytes.skipBlanks(bytes, start, end) == end || rules.emptyFrom(bytes, frames, row, 0);
  }

  private void checkRow(byte[] bytes, Frames frames, int row) {
    int cells = CsvRules.cellCount(frames, row);
    if (textAfterQuote) {
      frames.flawLast(
          "text follows a closing quote; double the quotes inside a quoted cell, or set escape or"
              + " quote=none");
    } else if (cells < columns && !padsShortRows) {
      frames.flawLast(
          "the row has only "
              + cells
              + " of "
              + columns
              + " cells; set short-rows=pad, or skip-footer if it is a footer");
    } else if (columns > 0 && !rules.emptyFrom(bytes, frames, row, columns)) {
      frames.flawLast(
          "the row has "
              + cells
              + " cells, not "
              + columns
              + "; quote cells that hold the delimiter, or set skip-lines if a title stands above"
              + " the header");
    }
  }
}
