package dev.linewise.internal.format;

import dev.linewise.internal.column.Frames;

/**
 * Finds lines, and rejects those that cannot be records of a format. So even a count notices them.
 */
public abstract class CheckedLineScanner implements RecordScanner {
  private final LineScanner lines;

  protected CheckedLineScanner(LineRules rules) {
    lines = new LineScanner(rules);
  }

  /** Rejects the bad ones among the lines that a scan has just found, in their order. */
  protected abstract void check(byte[] bytes, Frames lines);

  @Override
  public final int guess(byte[] bytes, int from, int limit, boolean ended) {
    return lines.guess(bytes, from, limit, ended);
  }

  @Override
  public final boolean guessesRight() {
    return true;
  }

  @Override
  public final void scan(ScanRequest request, Frames out) {
    // The check needs each line's start and end, even where the caller does not.
    lines.scan(request.listing(), out);
    check(request.bytes(), out);
  }
}
