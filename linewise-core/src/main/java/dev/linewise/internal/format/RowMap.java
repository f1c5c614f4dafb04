package dev.linewise.internal.format;

import java.util.BitSet;

/** Which record each row of a batch belongs to. Rows are in the order of their records. */
final class RowMap {
  private final Frames own = new Frames();
  private Frames records = own;
  private boolean rearranged;
  private int[] recordOfRow = {};
  private int[] spare = {};

  /** Gives each of these records one row. */
  void reset(Frames scanned) {
    records = scanned;
    rearranged = false;
  }

  /** Makes row {@code i} what row {@code rows[i]} was, and returns a frame for each row. */
  Frames rearrange(int[] rows, int count) {
    int[] moved = spare.length < count ? new int[count + count / 4] : spare;
    own.reserve(count);
    for (int i = 0; i < count; i++) {
      int record = recordOf(rows[i]);
      moved[i] = record;
      own.starts[i] = records.starts[record];
      own.ends[i] = records.ends[record];
      own.lines[i] = records.lines[record];
    }
    spare = recordOfRow;
    recordOfRow = moved;
    rearranged = true;
    own.count = count;
    return own;
  }

  /** Moves the marks of rows in the same way. */
  static void rearrange(BitSet marks, int[] rows, int count) {
    if (!marks.isEmpty()) {
      BitSet old = (BitSet) marks.clone();
      marks.clear();
      for (int i = 0; i < count; i++) {
        marks.set(i, old.get(rows[i]));
      }
    }
  }

  int recordOf(int row) {
    return rearranged ? recordOfRow[row] : row;
  }

  /** The first row of this record or of a later one. */
  int firstRowFrom(int record) {
    return rearranged ? Frames.countLess(recordOfRow, own.count, record) : record;
  }
}
