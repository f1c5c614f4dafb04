package dev.linewise.internal.format.csv;

import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.format.Batch;
import dev.linewise.internal.format.Column;
import dev.linewise.internal.format.FieldDecoder;
import dev.linewise.internal.format.Frames;
import java.util.List;

/** Picks cells by the cuts that the scanner left. Only a cell with escapes is copied. */
final class CsvDecoder implements FieldDecoder {
  private final CsvRules rules;
  private final int[] cells;

  CsvDecoder(CsvSyntax syntax, List<String> fields) {
    rules = new CsvRules(syntax);
    cells = new int[fields.size()];
    for (int i = 0; i < cells.length; i++) {
      cells[i] = syntax.fields().indexOf(fields.get(i));
    }
  }

  @Override
  public void decode(Batch batch, Column[] columns) {
    for (int i = 0; i < cells.length; i++) {
      decodeCell(batch, cells[i], columns[i]);
    }
  }

  /** Fills a column with the cell at this index of every row. */
  void decodeCell(Batch batch, int cell, Column column) {
    byte[] bytes = batch.bytes();
    Frames frames = batch.frames();
    for (int row = 0, size = batch.size(); row < size; row++) {
      if (cell >= CsvRules.cellCount(frames, row)) {
        column.setMissing(row);
        continue;
      }
      int start = rules.cellStart(bytes, frames, row, cell);
      int end = CsvRules.cellEnd(frames, row, cell);
      if (bytes[start] != rules.quote) {
        column.set(row, start, rules.spaced ? Bytes.trimBlanks(bytes, start, end) : end);
      } else if (rules.hasEscapes(bytes, start + 1, end - 1)) {
        int copy = batch.free();
        batch.appended(rules.unescape(bytes, start + 1, end - 1, batch.reserve(end - start), copy));
        column.set(row, copy, batch.free());
      } else {
        column.set(row, start + 1, end - 1);
      }
    }
  }
}
