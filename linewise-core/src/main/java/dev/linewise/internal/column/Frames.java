package dev.linewise.internal.column;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What one scan found. Hot loops use the fields directly; the arrays are reused between scans. */
public final class Frames {
  /** Why a record is bad whose end is known, so that the scan goes on. */
  public record Rejection(int index, String reason) {}

  public int count;

  /** Record {@code i} is the bytes {@code [starts[i], ends[i])}, without its terminator. */
  public int[] starts = new int[64];

  public int[] ends = new int[64];

  /** The line ends between the scan's start and each record's. */
  public int[] lines = new int[64];

  /**
   * Where the cells of a table's records end, which their scanner keeps for the decoder. Record
   * {@code i} has those from {@code firstCells[i]} up to {@code firstCells[i + 1]}.
   */
  public int[] cellEnds = new int[64];

  public int[] firstCells = new int[65];

  /** In the order of their records. */
  public final List<Rejection> rejections = new ArrayList<>();

  /**
   * Set when only {@link #count} and the rejections will be read, so the arrays may be left
   * unfilled.
   */
  public boolean countOnly;

  /**
   * The depth of the {@link ScanPosition} before the scan, for a scanner whose pauses need it; 0 at
   * a guess.
   */
  public long depthBefore;

  /** Elements opened less elements closed, outside records, before {@link #exit}. */
  public int depthChange;

  /** Set by a scanner that knows that each record starts on the line after the one before. */
  public boolean consecutiveLines;

  /** Set by a scanner that has seen nothing but ASCII, which needs no check. */
  public boolean ascii;

  /** Set by a scanner that keeps {@link #cellEnds}. */
  public boolean hasCells;

  /** Where the scan ended, and the line ends it passed on the way there. */
  public int exit;

  public int lineEnds;

  /** Whether it reached the boundary that was asked for. */
  public boolean stopped;

  /** Why no scan can go on from {@link #exit}; null if one can. */
  public @Nullable String failure;

  public void clear(boolean countOnly) {
    this.countOnly = countOnly;
    count = 0;
    rejections.clear();
    depthChange = 0;
    consecutiveLines = false;
    ascii = false;
    hasCells = false;
  }

  public void add(int start, int end, int lineEndsBefore) {
    reserve(count + 1);
    starts[count] = start;
    ends[count] = end;
    lines[count++] = lineEndsBefore;
  }

  /** Marks the record added last as bad. */
  public void rejectLast(String reason) {
    rejections.add(new Rejection(count - 1, reason));
  }

  /** Makes room for this many records in all. */
  public void reserve(int records) {
    if (records > starts.length) {
      int capacity = Math.max(records, 2 * starts.length);
      starts = Arrays.copyOf(starts, capacity);
      ends = Arrays.copyOf(ends, capacity);
      lines = Arrays.copyOf(lines, capacity);
      firstCells = Arrays.copyOf(firstCells, capacity + 1);
    }
  }

  public void stopAt(int boundary, int lineEndsBefore) {
    pauseAt(boundary, lineEndsBefore);
    stopped = true;
  }

  public void pauseAt(int place, int lineEndsBefore) {
    exit = place;
    lineEnds = lineEndsBefore;
    stopped = false;
    failure = null;
  }

  public void failAt(int recordStart, int lineEndsBefore, String reason) {
    pauseAt(recordStart, lineEndsBefore);
    failure = reason;
  }

  /** For formats where every exit is a boundary: stops if it is far enough, else pauses. */
  public void endAt(int boundary, int lineEndsBefore, int stop) {
    pauseAt(boundary, lineEndsBefore);
    stopped = boundary >= stop;
  }

  /** How many records start fewer than this many line ends into the scan. */
  public int countBelow(long lineEnds) {
    return countLess(lines, count, lineEnds);
  }

  /** How many of the first {@code size} values, which do not fall, are less than {@code bound}. */
  static int countLess(int[] values, int size, long bound) {
    int low = 0;
    for (int high = size; low < high; ) {
      int middle = (low + high) >>> 1;
      if (values[middle] < bound) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  /** Keeps the records from index {@code first} up to {@code end}, numbered anew from 0. */
  public void keep(int first, int end) {
    copy(this, first, end);
  }

  /** Takes those records of other frames, whose cell ends it then shares. */
  public void copy(Frames other, int first, int end) {
    reserve(end - first);
    count = end - first;
    System.arraycopy(other.starts, first, starts, 0, count);
    System.arraycopy(other.ends, first, ends, 0, count);
    System.arraycopy(other.lines, first, lines, 0, count);
    consecutiveLines = other.consecutiveLines;
    ascii = other.ascii;
    hasCells = other.hasCells;
    if (hasCells) {
      System.arraycopy(other.firstCells, first, firstCells, 0, count + 1);
    }
    cellEnds = other.cellEnds;
    List<Rejection> kept = new ArrayList<>();
    for (int i = other.firstRejectionFrom(first);
        i < other.rejections.size() && other.rejections.get(i).index < end;
        i++) {
      kept.add(
          new Rejection(other.rejections.get(i).index - first, other.rejections.get(i).reason));
    }
    rejections.clear();
    rejections.addAll(kept);
  }

  private int firstRejectionFrom(int index) {
    int low = 0;
    for (int high = rejections.size(); low < high; ) {
      int middle = (low + high) >>> 1;
      if (rejections.get(middle).index < index) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }
}
