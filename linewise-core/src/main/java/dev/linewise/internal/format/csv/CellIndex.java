package dev.linewise.internal.format.csv;

import static java.util.Objects.requireNonNull;

import dev.linewise.internal.column.Frames;
import dev.linewise.internal.column.RecordDetails;
import java.util.Arrays;

/** Where the cells of scanned rows end. The scanner fills the arrays, and reuses them. */
final class CellIndex implements RecordDetails {
  int[] ends;

  /**
   * Row {@code i} has the ends from {@code firsts[base + i]} up to {@code firsts[base + i + 1]}.
   */
  int[] firsts;

  int base;

  /** The cells in each row, if all are {@link RegularRows}; else 0. */
  int width;

  // For regular rows, the first is false if no cell has a quote, and the second if none has one
  // inside.
  boolean mayHaveQuotes;
  boolean mayHavePairs;

  private CellIndex(int[] ends, int[] firsts, int base) {
    this.ends = ends;
    this.firsts = firsts;
    this.base = base;
  }

  /** An empty one, for a scan into these frames. */
  static CellIndex start(Frames frames) {
    CellIndex cells =
        frames.formerDetails() instanceof CellIndex used
            ? used
            : new CellIndex(new int[64], new int[64], 0);
    cells.base = 0;
    cells.width = 0;
    cells.mayHaveQuotes = false;
    cells.mayHavePairs = false;
    cells.firsts[0] = 0;
    frames.details = cells;
    return cells;
  }

  static CellIndex of(Frames frames) {
    return (CellIndex) requireNonNull(frames.details);
  }

  /** Makes room for this many rows and cells in all. */
  void reserve(int rows, int cells) {
    if (rows >= firsts.length) {
      firsts = Arrays.copyOf(firsts, 2 * rows);
    }
    if (cells >= ends.length) {
      ends = Arrays.copyOf(ends, 2 * cells);
    }
  }

  int count(int row) {
    return firsts[base + row + 1] - firsts[base + row];
  }

  int end(int row, int cell) {
    return ends[firsts[base + row] + cell];
  }

  @Override
  public RecordDetails from(int record) {
    CellIndex view = new CellIndex(ends, firsts, base + record);
    view.width = width;
    view.mayHaveQuotes = mayHaveQuotes;
    view.mayHavePairs = mayHavePairs;
    return view;
  }

  /** One array holds the row's two bounds and then its ends. */
  @Override
  public RecordDetails copyOf(int record) {
    int[] both = new int[2 + count(record)];
    both[0] = 2;
    both[1] = both.length;
    System.arraycopy(ends, firsts[base + record], both, 2, count(record));
    return new CellIndex(both, both, 0);
  }
}
