package dev.linewise.internal.format.path;

import dev.linewise.internal.column.Frames;
import dev.linewise.internal.column.RecordDetails;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The records that {@link RecordLayouts} have led through, in the order of their places, and where
 * their values are. Each record has one or more rows, and each row a cell for each field.
 */
final class LayoutMatches implements RecordDetails {
  /** In place of a row: there is no more room. */
  static final int FULL = -1;

  /** A cell has no room for the length of a longer value. */
  static final int LONGEST_RECORD = (1 << 28) - 1;

  /** Short records that lack most fields have far more cells than bytes. */
  private static final int MOST_CELLS = 1 << 19;

  final RecordLayouts owner;

  /** The cells of a row: at least one, so that an index tells the row. */
  final int width;

  /** Row after row. A cell is 0 if its value is missing. */
  long[] cells = new long[64];

  /**
   * For each transition that has steps in the tree: the number of those, and the cell of its slot.
   */
  long[] trail = {};

  int count;
  private int[] starts = new int[16];
  private int[] ends = new int[16];

  /** Where the cells of each record start, and then where those of the last end. */
  private int[] firstCells = new int[17];

  private int used;

  /** As {@link #firstCells}, for the trail. */
  private int[] firstOfTrails = new int[17];

  private int trailLength;

  LayoutMatches(RecordLayouts owner, int fields) {
    this.owner = owner;
    width = Math.max(1, fields);
  }

  /** A value's end has all bits flipped if it must be unescaped. */
  static long cell(int start, int end, int slotCode) {
    return (long) start << 32 | ((end ^ (end >> 31)) - start) << 4 | slotCode << 1 | end >>> 31;
  }

  static int start(long cell) {
    return (int) (cell >>> 32);
  }

  static int end(long cell) {
    return start(cell) + ((int) cell >>> 4);
  }

  static int slotCode(long cell) {
    return ((int) cell >> 1) & 7;
  }

  static boolean isEscaped(long cell) {
    return (cell & 1) != 0;
  }

  void clear() {
    count = 0;
    dropRows();
  }

  /**
   * Gives the record that is being read another row, and returns the index of its first cell, or
   * {@link #FULL}.
   */
  int addRow() {
    int row = used;
    if (row + width > cells.length) {
      if (row + width > MOST_CELLS) {
        return FULL;
      }
      cells = Arrays.copyOf(cells, 2 * (row + width));
    }
    used = row + width;
    return row;
  }

  /** Adds to the trail of the record that is being read; false if there is no more room. */
  boolean addToTrail(int steps, long cell) {
    if (trailLength == trail.length) {
      if (trailLength >= MOST_CELLS) {
        return false;
      }
      trail = Arrays.copyOf(trail, 2 * trailLength + 64);
    }
    trail[trailLength++] = steps;
    trail[trailLength++] = cell;
    return true;
  }

  /** Keeps the rows that were added since the last record. */
  void addRecord(int start, int end) {
    if (count == starts.length) {
      starts = Arrays.copyOf(starts, 2 * count);
      ends = Arrays.copyOf(ends, 2 * count);
      firstCells = Arrays.copyOf(firstCells, 2 * count + 1);
      firstOfTrails = Arrays.copyOf(firstOfTrails, 2 * count + 1);
    }
    starts[count] = start;
    ends[count] = end;
    firstCells[++count] = used;
    firstOfTrails[count] = trailLength;
  }

  /** Forgets the rows that were added since the last record. */
  void dropRows() {
    Arrays.fill(cells, firstCells[count], used, 0);
    used = firstCells[count];
    trailLength = firstOfTrails[count];
  }

  /** The index of the first record that starts at or after a place. */
  int firstFrom(int place) {
    int found = Arrays.binarySearch(starts, 0, count, place);
    return found < 0 ? ~found : found;
  }

  /** Where a record starts; past all places if there is no such record. */
  int startOf(int index) {
    return index < count ? starts[index] : Integer.MAX_VALUE;
  }

  /**
   * How many of these records, from one on, are the frames from index {@code from} up to {@code
   * to}.
   */
  int runLength(int first, Frames frames, int from, int to) {
    int length = 0;
    for (int most = Math.min(count - first, to - from); length < most; length++) {
      if (starts[first + length] != frames.starts[from + length]
          || ends[first + length] != frames.ends[from + length]) {
        break;
      }
    }
    return length;
  }

  int firstCell(int index) {
    return firstCells[index];
  }

  int firstOfTrail(int index) {
    return firstOfTrails[index];
  }

  /** Records are found by their places, so all frames can share these. */
  @Override
  public RecordDetails from(int record) {
    return this;
  }

  @Override
  public @Nullable RecordDetails copyOf(int record) {
    return null;
  }
}
