package dev.linewise.internal.column;

import dev.linewise.internal.problem.Problem;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What one scan found. Hot loops use the fields directly; the arrays are reused between scans. */
public final class Frames {
  /** Why a record is bad whose end is known, so that the scan goes on. */
  public record Rejection(int index, Problem problem) {}

  public int count;

  /** Record {@code i} is the bytes {@code [starts[i], ends[i])}, without its terminator. */
  public int[] starts = new int[64];

  public int[] ends = new int[64];

  /** The line ends between the scan's start and each record's. */
  public int[] lines = new int[64];

  /** In the order of their records. */
  public final List<Rejection> rejections = new ArrayList<>();

  /** What the scan adds to the {@link ScanPosition#scannerState}. */
  public int stateChange;

  /** Set by a scanner that knows that each record starts on the line after the one before. */
  public boolean consecutiveLines;

  /** Set by a scanner that has seen nothing but ASCII, which needs no check. */
  public boolean ascii;

  /** What the format keeps for its decoder; null if nothing. */
  public @Nullable RecordDetails details;

  private @Nullable RecordDetails formerDetails;
  private ScanEnd end = new ScanEnd(0, 0, false, null);

  public void clear() {
    count = 0;
    rejections.clear();
    stateChange = 0;
    consecutiveLines = false;
    ascii = false;
    formerDetails = details != null ? details : formerDetails;
    details = null;
  }

  /** The details of an earlier scan, whose arrays are free again. */
  public @Nullable RecordDetails formerDetails() {
    return formerDetails;
  }

  public ScanEnd end() {
    return end;
  }

  public void add(int start, int end, int lineEndsBefore) {
    reserve(count + 1);
    starts[count] = start;
    ends[count] = end;
    lines[count++] = lineEndsBefore;
  }

  /** Marks the record added last as bad. */
  public void rejectLast(Problem problem) {
    rejections.add(new Rejection(count - 1, problem));
  }

  /** Makes room for this many records in all. */
  public void reserve(int records) {
    if (records > starts.length) {
      int capacity = Math.max(records, 2 * starts.length);
      starts = Arrays.copyOf(starts, capacity);
      ends = Arrays.copyOf(ends, capacity);
      lines = Arrays.copyOf(lines, capacity);
    }
  }

  public void stopAt(int boundary, int lineEndsBefore) {
    end = new ScanEnd(boundary, lineEndsBefore, true, null);
  }

  public void pauseAt(int place, int lineEndsBefore) {
    end = new ScanEnd(place, lineEndsBefore, false, null);
  }

  public void failAt(int recordStart, int lineEndsBefore, Problem problem) {
    end = new ScanEnd(recordStart, lineEndsBefore, false, problem);
  }

  /** For formats where every exit is a boundary: stops if it is far enough, else pauses. */
  public void endAt(int boundary, int lineEndsBefore, int stop) {
    end = new ScanEnd(boundary, lineEndsBefore, boundary >= stop, null);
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

  /** Takes those records of other frames, whose details it then shares. */
  public void copy(Frames other, int first, int end) {
    reserve(end - first);
    count = end - first;
    System.arraycopy(other.starts, first, starts, 0, count);
    System.arraycopy(other.ends, first, ends, 0, count);
    System.arraycopy(other.lines, first, lines, 0, count);
    consecutiveLines = other.consecutiveLines;
    ascii = other.ascii;
    details = other.details == null ? null : other.details.from(first);
    List<Rejection> kept = new ArrayList<>();
    for (int i = other.firstRejectionFrom(first);
        i < other.rejections.size() && other.rejections.get(i).index < end;
        i++) {
      kept.add(
          new Rejection(other.rejections.get(i).index - first, other.rejections.get(i).problem));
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
