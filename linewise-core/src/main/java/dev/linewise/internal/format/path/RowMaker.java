package dev.linewise.internal.format.path;

import dev.linewise.internal.column.Batch;
import dev.linewise.internal.column.Column;
import java.util.Arrays;

/** The rows that one batch is decoded into: a row for each record, unless a path is exploded. */
final class RowMaker {
  /** From this many rows on, spare room costs much of a heap. */
  private static final int MANY = 1 << 20;

  Column[] columns = {};

  private final boolean explodes;

  /** For each field: whether it is under the exploded path, and so differs from row to row. */
  final boolean[] ofRow;

  private int[] recordOfRow = {};
  private int count;

  RowMaker(boolean explodes, boolean[] ofRow) {
    this.explodes = explodes;
    this.ofRow = ofRow;
  }

  /** Starts on a batch, with every value missing. */
  void open(Batch batch, Column[] targets) {
    columns = targets;
    count = 0;
    if (explodes && recordOfRow.length < batch.size()) {
      recordOfRow = new int[batch.size()];
    }
    for (Column column : columns) {
      column.reserveKinds(Math.max(batch.size(), recordOfRow.length));
    }
    clear(0, Math.max(batch.size(), recordOfRow.length));
  }

  int columnCount() {
    return ofRow.length;
  }

  boolean explodes() {
    return explodes;
  }

  /** Whether some field is wanted as nodes. */
  boolean hasNodes() {
    for (Column column : columns) {
      if (column.wantsNodes) {
        return true;
      }
    }
    return false;
  }

  /** The row that {@link #addEmpty} will give a record. */
  int next(int record) {
    return explodes ? count : record;
  }

  boolean isOfRow(int field) {
    return ofRow[field];
  }

  /** Returns the next row of a record, in which every value is missing. */
  int addEmpty(int record) {
    if (!explodes) {
      return record;
    }
    if (count == recordOfRow.length) {
      grow(count + (count < MANY ? count : count / 4));
    }
    recordOfRow[count] = record;
    return count++;
  }

  /** Makes room for this many more rows at once. */
  void reserve(int rows) {
    if (count + rows > recordOfRow.length) {
      grow(count + rows + count / 4);
    }
  }

  /**
   * From a record's first row on, gives each later row of a record the values that are the
   * record's.
   */
  void spreadFrom(int first) {
    for (int field = 0; field < ofRow.length; field++) {
      for (int row = first + 1; row < count && !ofRow[field]; row++) {
        if (recordOfRow[row] == recordOfRow[row - 1]) {
          columns[field].copy(row - 1, row);
        }
      }
    }
  }

  void close(Batch batch) {
    if (explodes) {
      batch.rearrange(recordOfRow, count);
      // Else one long record would make every later batch clear its many rows.
      if (recordOfRow.length > 4 * Math.min(count, MANY)) {
        recordOfRow = new int[2 * Math.min(count, MANY)];
      }
    }
  }

  private void grow(int rows) {
    recordOfRow = Arrays.copyOf(recordOfRow, rows);
    for (Column column : columns) {
      column.grow(recordOfRow.length);
    }
    clear(count, recordOfRow.length);
  }

  private void clear(int from, int to) {
    for (Column column : columns) {
      Arrays.fill(column.starts, from, to, Column.MISSING);
      Arrays.fill(column.ends, from, to, Column.MISSING);
    }
  }
}
