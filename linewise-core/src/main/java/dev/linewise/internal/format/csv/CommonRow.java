package dev.linewise.internal.format.csv;

import dev.linewise.internal.format.Frames;
import dev.linewise.internal.format.RecordScanner;
import java.util.Arrays;

/**
 * A line starts either between rows or inside quotes. Where a scan from each of the two finds a row
 * at the same place, one starts there whichever was true. That is mostly so just after the first
 * quoted cell, and never in a stretch without quotes.
 */
final class CommonRow {
  private CommonRow() {}

  /** {@code line} is a place that follows a line end. */
  static int find(RecordScanner scanner, byte quote, byte[] bytes, int line, int limit) {
    int[] outside = rowStarts(scanner, bytes, line, limit);
    byte[] opened = bytes.clone();
    opened[line - 1] = quote;
    int[] inside = rowStarts(scanner, opened, line - 1, limit);
    // With what follows it, the quote may have made a comment or a blank row.
    boolean opensCell = inside.length > 0 && inside[0] == line - 1;
    return Arrays.stream(inside)
        .filter(start -> opensCell && Arrays.binarySearch(outside, start) >= 0)
        .findFirst()
        .orElse(RecordScanner.NO_GUESS);
  }

  private static int[] rowStarts(RecordScanner scanner, byte[] bytes, int from, int limit) {
    Frames rows = new Frames();
    scanner.scan(bytes, from, limit, limit, false, rows);
    return Arrays.copyOf(rows.starts, rows.count);
  }
}
