package dev.linewise.internal.format.csv;

import dev.linewise.internal.column.Frames;
import dev.linewise.internal.format.LineScanner;
import dev.linewise.internal.format.RecordScanner;
import dev.linewise.internal.format.ScanRequest;
import dev.linewise.internal.problem.Advice;
import java.util.Arrays;

/** Finds the records of a table: its rows, but for a last one that holds totals. */
final class CsvScanner implements RecordScanner {
  private static final int TRIED_LINES = 64;
  private static final int TRIAL_BYTES = 512;
  private static final int BAD_ROW_DOUBT = 2;

  /** A row is the last if only blanks, comments and bad rows follow it, in no more than this. */
  private static final int LONGEST_FOOTNOTES = 64 << 10;

  private final CsvDialect dialect;
  private final RowRules rules;
  private final RowScanner rows;
  private final LineScanner lines;
  private final Cell cell;
  private final Frames trial = new Frames();

  CsvScanner(CsvDialect dialect, RowRules rules) {
    this.dialect = dialect;
    this.rules = rules;
    lines = new LineScanner(dialect.lines);
    rows = new RowScanner(dialect, rules, lines);
    cell = new Cell(dialect);
  }

  /**
   * A line starts either between rows or inside a cell. The guess is the first line from which a
   * trial scan finds good rows or, failing that, the least doubtful one.
   */
  @Override
  public int guess(byte[] bytes, int from, int limit, boolean ended) {
    int candidate = lines.guess(bytes, from, limit, ended);
    int best = candidate;
    int leastDoubt = guessesRight() ? 0 : Integer.MAX_VALUE;
    for (int i = 0; i < TRIED_LINES && candidate != NO_GUESS && leastDoubt > 0; i++) {
      trial.clear();
      rows.scan(new ScanRequest(bytes, candidate, candidate + TRIAL_BYTES, limit, ended), trial);
      boolean anyBad = !trial.rejections.isEmpty() || trial.end().failure() != null;
      int doubt = (anyBad ? BAD_ROW_DOUBT : 0) + (rows.metStrayQuote() ? 1 : 0);
      if (doubt < leastDoubt) {
        best = candidate;
        leastDoubt = doubt;
      }
      // Once the trial's first row is clean, what is wrong further down is wrong in the data.
      boolean firstRowBad = !trial.rejections.isEmpty() && trial.rejections.get(0).index() == 0;
      if (!rows.metStrayQuote() && !firstRowBad && trial.count > 0) {
        return candidate;
      }
      candidate = lines.guess(bytes, candidate, limit, ended);
    }
    return best;
  }

  @Override
  public boolean guessesRight() {
    return dialect.quote == CsvDialect.NONE && !dialect.dump;
  }

  /**
   * Where a scan from between rows and one from inside quotes find a row at the same place, one
   * starts there whichever was true. That is mostly so just after the first quoted cell, and never
   * in a stretch without quotes. Loose quotes cannot be followed from the middle of a cell.
   */
  @Override
  public int certainStart(byte[] bytes, int from, int limit) {
    int line = lines.guess(bytes, from, limit, false);
    if (line == NO_GUESS || dialect.quote == CsvDialect.NONE || dialect.looseQuotes) {
      return NO_GUESS;
    }
    trial.clear();
    rows.scanRestOfRow(bytes, line, limit, trial);
    if (!trial.end().stopped() || trial.end().exit() == line) {
      return NO_GUESS;
    }
    int[] inside = rowStarts(bytes, trial.end().exit(), limit);
    int[] outside = rowStarts(bytes, line, limit);
    return Arrays.stream(inside)
        .filter(start -> Arrays.binarySearch(outside, start) >= 0)
        .findFirst()
        .orElse(NO_GUESS);
  }

  private int[] rowStarts(byte[] bytes, int from, int limit) {
    trial.clear();
    scan(new ScanRequest(bytes, from, limit, limit, false), trial);
    return Arrays.stream(trial.starts, 0, trial.count)
        .map(start -> rules.boundary(bytes, from, start))
        .toArray();
  }

  @Override
  public Advice adviceOnLongRecord() {
    return Advice.of("close the quote that this row leaves open");
  }

  @Override
  public void scan(ScanRequest request, Frames out) {
    byte[] bytes = request.bytes();
    int from = request.from();

    int limit = request.limit();

    rows.scan(request, out);
    int row =
        rules.totals == RowRules.TotalsRowPolicy.KEEP || out.end().failure() != null
            ? -1
            : lastTotals(bytes, out);
    if (row < 0) {
      return;
    }
    int horizon = out.ends[row] + LONGEST_FOOTNOTES;
    boolean allInSight = request.ended() && limit <= horizon;
    if (out.end().exit() > horizon
        || goodRowFollows(bytes, out.end().exit(), Math.min(limit, horizon), allInSight)) {
      return;
    }
    int start = rules.boundary(bytes, from, out.starts[row]);
    if (allInSight) {
      out.clear();
      rows.scanWithTotalsAt(start, request, out);
    } else if (limit <= horizon) {
      out.pauseAt(start, out.line(row));
      out.keep(0, row);
    }
  }

  /** The last row that looks like totals and has no good row after it; -1 if there is none. */
  private int lastTotals(byte[] bytes, Frames frames) {
    int rejection = frames.rejections.size() - 1;
    int row = frames.count - 1;
    for (; row >= 0 && !TotalsRow.isAt(cell, bytes, frames, row); row--) {
      if (rejection < 0 || frames.rejections.get(rejection--).index() != row) {
        return -1;
      }
    }
    return row;
  }

  /** A later row of totals counts as good here, even if it is short. */
  private boolean goodRowFollows(byte[] bytes, int from, int limit, boolean ended) {
    int at = from;
    do {
      trial.clear();
      rows.scan(new ScanRequest(bytes, at, at + TRIAL_BYTES, limit, ended), trial);
      if (trial.count > trial.rejections.size()
          || lastTotals(bytes, trial) >= 0
          || trial.end().failure() != null) {
        return true;
      }
      at = trial.end().exit();
    } while (trial.end().stopped());
    return false;
  }
}
