package dev.linewise.internal.format.csv;

import dev.linewise.internal.bytes.Utf8Checker;
import dev.linewise.internal.bytes.Words;
import dev.linewise.internal.column.Batch;
import dev.linewise.internal.column.Column;
import dev.linewise.internal.column.Frames;
import dev.linewise.internal.format.FieldDecoder;
import dev.linewise.internal.problem.Problem;
import org.jspecify.annotations.Nullable;

/** Picks cells by the ends that the scanner left. Only a cell with escapes is copied. */
final class CsvDecoder implements FieldDecoder {
  private final CsvDialect dialect;
  private final int[] indexes;
  private final Cell cell;

  /** Checks what a dump's escapes spell; null under {@code charset=raw}. */
  private final @Nullable Utf8Checker utf8;

  /** {@code indexes} are those of the cells, from 0. */
  CsvDecoder(CsvDialect dialect, int[] indexes, boolean raw) {
    this.dialect = dialect;
    this.indexes = indexes;
    cell = new Cell(dialect);
    utf8 = dialect.dump && !raw ? new Utf8Checker() : null;
  }

  @Override
  public void decode(Batch batch, Column[] columns) {
    boolean plain = !dialect.dump && !dialect.spaced && !dialect.whitespace;
    CellIndex cells = CellIndex.of(batch.frames());
    for (int i = 0; i < indexes.length; i++) {
      if (indexes[i] < cells.width) {
        decodeRegular(batch, cells, indexes[i], columns[i]);
        continue;
      }
      for (int row = 0; row < batch.size(); row++) {
        row = plain ? decodePlain(batch, row, indexes[i], columns[i]) : row;
        if (row < batch.size()) {
          decodeAny(batch, row, indexes[i], columns[i]);
        }
      }
    }
  }

  /** Where all rows are regular, a column is a stride through the ends of the cells. */
  private void decodeRegular(Batch batch, CellIndex cells, int index, Column column) {
    int size = batch.size();
    pick(cells.ends, cells.firsts[cells.base] + index, cells.width, 0, column.ends, size);
    if (index == 0) {
      System.arraycopy(batch.frames().starts, 0, column.starts, 0, size);
    } else {
      pick(cells.ends, cells.firsts[cells.base] + index - 1, cells.width, 1, column.starts, size);
    }
    if (cells.mayHaveQuotes && dropQuotes(batch.bytes(), column, size) && cells.mayHavePairs) {
      for (int row = 0; row < size; row++) {
        if (Words.indexOf(batch.bytes(), column.starts[row], column.ends[row], dialect.quote)
            < column.ends[row]) {
          decodeAny(batch, row, index, column);
        }
      }
    }
  }

  private static void pick(int[] places, int first, int step, int shift, int[] target, int count) {
    for (int i = 0, at = first; i < count; i++, at += step) {
      target[i] = places[at] + shift;
    }
  }

  /** Returns whether any cell had quotes. */
  private boolean dropQuotes(byte[] bytes, Column column, int size) {
    int[] starts = column.starts;
    int[] ends = column.ends;
    int quote = dialect.quote;
    int any = 0;
    for (int row = 0; row < size; row++) {
      int quoted = Words.startsWith(bytes[starts[row]], quote);
      starts[row] += quoted;
      ends[row] -= quoted;
      any |= quoted;
    }
    return any != 0;
  }

  /**
   * Goes on while cells are there and have no escapes and no space in front, and returns the next
   * row.
   */
  private int decodePlain(Batch batch, int from, int index, Column column) {
    byte[] bytes = batch.bytes();
    Frames frames = batch.frames();
    CellIndex cells = CellIndex.of(frames);
    int[] cellEnds = cells.ends;
    int[] firstCells = cells.firsts;
    int base = cells.base;
    int size = batch.size();
    int gap = dialect.delimiter.length;
    int quote = dialect.quote;
    for (int row = from; row < size; row++) {
      int cell = firstCells[base + row] + index;
      if (cell >= firstCells[base + row + 1]) {
        return row;
      }
      int start = index == 0 ? frames.starts[row] : cellEnds[cell - 1] + gap;
      int end = cellEnds[cell];
      int first = bytes[start];
      if (first == quote) {
        // A cell whose first quote after the opening one is its last byte has no escapes.
        if (dialect.escape != CsvDialect.NONE
            || Words.indexOf(bytes, ++start, end, quote) != --end) {
          return row;
        }
      } else if ((first & 0xff) <= ' ' && start < end) {
        return row;
      }
      column.set(row, start, end);
    }
    return size;
  }

  private void decodeAny(Batch batch, int row, int index, Column column) {
    if (index >= CsvDialect.cellCount(batch.frames(), row)
        || cell.of(batch.bytes(), batch.frames(), row, index).isNull()) {
      column.setMissing(row);
    } else if (cell.hasEscapes()) {
      int copy = batch.free();
      batch.appended(cell.unescape(batch.reserve(cell.end - cell.start), copy));
      column.set(row, copy, batch.free());
      if (utf8 != null && utf8.firstInvalid(batch.bytes(), copy, batch.free()) < batch.free()) {
        batch.reject(
            row,
            Problem.malformed(
                "an escape spells bytes that are not UTF-8", "set {charset=raw} to keep them"));
      }
    } else {
      column.set(row, cell.start, cell.end);
    }
  }
}
