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

  private final CsvRules rules;
  private final LineScanner lineScanner;
  private final LineFilter filter;
  private final long[] special;
  private final int columns;
  private final boolean padsShortRows;
  private final boolean skipsBlanks;
  private final Frames trial = new Frames();

  /** Whether the last scan met a quote inside an unquoted cell, as one begun in quotes does. */
  private boolean strayQuote;

  /** Without column names in the dialect, a row may have any number of cells. */
  CsvScanner(Syntax syntax) {
    rules = new CsvRules(syntax);
    lineScanner = new LineScanner(syntax.loneCr(), LineFilter.NONE);
    filter = new LineFilter(syntax);
    columns = syntax.dialect().names().size();
    padsShortRows = syntax.options().is(Option.SHORT_ROWS, "pad");
    skipsBlanks = syntax.skipsBlanks();
    int tab = rules.whitespace ? '\t' : CsvRules.NONE;
    special =
        ByteFinder.patterns(
            IntStream.of('\n', '\r', firstDelimiterByte(), tab, rules.quote, rules.escape)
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
    ByteFinder finder = new ByteFinder(bytes, from, limit, special);
    int quote = rules.quote;
    int delimiter = firstDelimiterByte();
    boolean oneByte = rules.delimiter.length == 1 && !rules.whitespace;
    strayQuote = false;
    int start = from;
    int lineEnds = 0;
    int cutCount = 0;
    rows:
    while (start < stop && start < limit) {
      if (filter.isComment(bytes, start, limit)) {
        int next = lineScanner.guess(bytes, start, limit, ended);
        if (next == NO_GUESS) {
          start = ended ? limit : start;
          break;
        }
        lineEnds++;
        start = next;
        finder.skipTo(start);
        continue;
      }
      int firstCut = cutCount;
      int innerLineEnds = 0;
      int cell = rules.whitespace ? Bytes.skipBlanks(bytes, start, limit) : start;
      int closed = -1; // just past the closing quote of the current cell, if it has one
      int escaped = 0; // all ones if the current cell has escapes
      boolean textAfterQuote = false;
      boolean rowEnded = false;
      int end;
      int at;
      do {
        at = Math.min(finder.next(), limit);
        end = at;
        byte found = bytes[at];
        int nextCell = at + 1;
        if (at == limit) {
          if (!ended) {
            break rows;
          }
          rowEnded = true;
        } else if (found == delimiter && oneByte) {
          nextCell = at + 1;
        } else if (found == quote) {
          if (at != cell) {
            strayQuote = true;
            continue;
          }
          while (true) {
            at = finder.next();
            if (at >= limit) {
              if (ended) {
                out.failAt(start, lineEnds, "a quote is never closed; close it, or set quote=none");
                return;
              }
              break rows;
            }
            if (rules.escapesNext(bytes, at)) {
              escaped = -1;
              finder.skipTo(at + 2);
            } else if (bytes[at] == quote) {
              break;
            } else if (lineScanner.endsLine(bytes, at)) {
              innerLineEnds++;
            }
          }
          closed = at + 1;
          continue;
        } else if (lineScanner.endsLine(bytes, at)) {
          end = at > cell && bytes[at - 1] == '\r' ? at - 1 : at;
          rowEnded = true;
        } else if (rules.whitespace && Bytes.isBlank(found) && at > cell) {
          nextCell = Bytes.skipBlanks(bytes, at, limit);
        } else if (found == delimiter && !rules.whitespace && isDelimiter(bytes, at, limit)) {
          nextCell = at + rules.delimiter.length;
          finder.skipTo(nextCell);
        } else {
          continue;
        }
        textAfterQuote |= closed > cell && closed != end;
        if (rules.whitespace && end == cell && cutCount > firstCut) {
          continue; // Blanks at the end of a line separate nothing.
        }
        if (cutCount == out.cuts.length) {
          out.cuts = Arrays.copyOf(out.cuts, 2 * cutCount);
        }
        out.cuts[cutCount++] = end ^ escaped;
        escaped = 0;
        cell = nextCell;
      } while (!rowEnded);

      int row = out.count;
      out.add(start, end, lineEnds);
      out.firstCuts[row] = firstCut;
      out.firstCuts[row + 1] = cutCount;
      if (skipsBlanks && isBlank(bytes, out, row)) {
        out.count--;
        cutCount = firstCut;
      } else if (textAfterQuote || cutCount - firstCut != columns) {
        checkRow(bytes, out, row, textAfterQuote);
      }
      lineEnds += innerLineEnds + (at < limit ? 1 : 0);
      start = Math.min(limit, at + 1);
    }
    out.endAt(start, lineEnds, stop);
  }

  private int firstDelimiterByte() {
    return rules.delimiter.length == 0 ? CsvRules.NONE : rules.delimiter[0];
  }

  private boolean isDelimiter(byte[] bytes, int at, int limit) {
    return Bytes.startsWith(bytes, at, limit, rules.delimiter);
  }

  private boolean isBlank(byte[] bytes, Frames frames, int row) {
    int start = frames.starts[row];
    int end = frames.ends[row];
    return Bytes.skipBlanks(bytes, start, end) == end || rules.emptyFrom(bytes, frames, row, 0);
  }

  private void checkRow(byte[] bytes, Frames frames, int row, boolean textAfterQuote) {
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
