package dev.linewise.internal.column;

import java.util.BitSet;

/** Which record each row of a batch belongs to. Rows are in the order of their records. */
final class RowMap {
  private static final int MOST_SPARE_ROWS = 1 << 18;

  private final Frames own = new Frames();
  private Frames records = own;
  private boolean rearranged;
  private boolean framed;
  private int size;
  private int[] recordOfRow = {};
  private int[] spare = {};

  /** Gives each of these records one row. */
  void reset(Frames scanned) {
    records = scanned;
    rearranged = false;
  }

  /** Makes row {@code i} what row {@code rows[i]} was. */
  void rearrange(int[] rows, int count) {
    int[] moved = spare.length < count ? new int[withRoom(count)] : spare;
    for (int i = 0; i < count; i++) {
      moved[i] = recordOf(rows[i]);
    }
    spare = recordOfRow;
    recordOfRow = moved;
    rearranged = true;
    framed = false;
    size = count;
  }

  /** A frame for each row. They are made on demand, as one record may have millions of rows. */
  Frames frames() {
    if (rearranged && !framed) {
      own.clear();
      own.reserve(size);
      for (int i = 0; i < size; i++) {
        int record = recordOfRow[i];
        own.add(records.starts[record], records.ends[record], records.line(record));
      }
      framed = true;
    }
    return rearranged ? own : records;
  }

  boolean isRearranged() {
    return rearranged;
  }

  private static int withRoom(int count) {
    return count + Math.min(count / 4, MOST_SPARE_ROWS);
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
    return rearranged ? Frames.countLess(row -> recordOfRow[row], size, record) : record;
  }
}
