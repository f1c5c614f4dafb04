package dev.linewise.internal.format.csv;

import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.column.Frames;
import dev.linewise.internal.column.number.NumberNotation;
import dev.linewise.internal.column.number.Numbers;
import java.util.List;
import java.util.Locale;

/**
 * Knows a row of totals: a word such as Total in one cell, and numbers or nothing in the others.
 */
final class TotalsRow {

  private static final List<String> WORDS = List.of("total", "totals", "sum", "grand total");
  private static final int LONGEST_WORD = "grand total:".length();

  private TotalsRow() {}

  static boolean isAt(Cell cell, byte[] bytes, Frames frames, int row) {
    int cells = CsvDialect.cellCount(frames, row);
    int label = 0;
    while (label < cells && !isWord(cell.of(bytes, frames, row, label).trim())) {
      label++;
    }
    if (label == cells) {
      return false;
    }
    Numbers numbers = new Numbers(NumberNotation.PLAIN);
    for (int i = 0; i < cells; i++) {
      CellKind kind = CellKind.of(cell.of(bytes, frames, row, i), numbers);
      if (kind != CellKind.NUMBER && kind != CellKind.EMPTY && !isWord(cell)) {
        return false;
      }
    }
    return true;
  }

  private static boolean isWord(Cell cell) {
    if (cell.isEmpty()
        || cell.end - cell.start > LONGEST_WORD
        || "tsg".indexOf(cell.bytes[cell.start] | 0x20) < 0) {
      return false;
    }
    int end = cell.bytes[cell.end - 1] == ':' ? cell.end - 1 : cell.end;
    return WORDS.contains(Bytes.string(cell.bytes, cell.start, end).toLowerCase(Locale.ROOT));
  }
}
