package dev.linewise.internal.format.csv;

import static dev.linewise.internal.format.RecordScanner.NO_GUESS;

import dev.linewise.internal.format.Frames;
import dev.linewise.internal.format.LineScanner;
import java.util.Arrays;

/**
 * Finds a row in the middle of a file, where a line starts either between rows or inside quotes.
 */
final class RowStarts {
  private static final int TRIED_LINES = 64;
  private static final int TRIAL_BYTES = 512;
  private static final int FLAW_DOUBT = 2;

  private final CsvScanner scanner;
  private final LineScanner lines;
  private final Frames trial = new Frames();

  RowStarts(CsvScanner scanner, LineScanner lines) {
    this.scanner = scanner;
    this.lines = lines;
  }

  /** The first line, from this one on, below which rows look right; else the least doubtful. */
  int likely(byte[] bytes, int line, int limit, boolean ended) {
    int candidate = line;
    int best = line;
    int leastDoubt = Integer.MAX_VALUE;
    for (int i = 0; i < TRIED_LINES && candidate != NO_GUESS && leastDoubt > 0; i++) {
      trial.clear(false);
      scanner.scan(bytes, candidate, candidate + TRIAL_BYTES, limit, ended, trial);
      boolean flawed = !trial.flaws.isEmpty() || trial.failure != null;
      int doubt = (flawed ? FLAW_DOUBT : 0) + (scanner.metStrayQuote() ? 1 : 0);
      if (doubt < leastDoubt) {
        best = candidate;
        leastDoubt = doubt;
      }
      // Once the trial's first row is clean, what is wrong further down is the data's own fault.
      boolean firstRowFlawed = !trial.flaws.isEmpty() && trial.flaws.get(0).index() == 0;
      if (!scanner.metStrayQuote() && !firstRowFlawed && trial.count > 0) {
        return candidate;
      }
      candidate = lines.guess(bytes, candidate, limit, ended);
    }
    return best;
  }

  /**
   * Where a scan from between rows and one from inside quotes find a row at the same place, one
   * starts there whichever was true. That is mostly so just after the first quoted cell, and never
   * in a stretch without quotes.
   */
  int certain(byte quote, byte[] bytes, int line, int limit) {
    int[] outside = scan(bytes, line, limit);
    byte[] opened = bytes.clone();
    opened[line - 1] = quote;
    int[] inside = scan(opened, line - 1, limit);
    // With what follows it, the quote may have made a comment or a blank row.
    boolean opensCell = inside.length > 0 && inside[0] == line - 1;
    return Arrays.stream(inside)
        .filter(start -> opensCell && Arrays.binarySearch(outside, start) >= 0)
        .findFirst()
        .orElse(NO_GUESS);
  }

  private int[] scan(byte[] bytes, int from, int limit) {
    trial.clear(false);
    scanner.scan(bytes, from, limit, limit, false, trial);
    return Arrays.copyOf(trial.starts, trial.count);
  }
}
