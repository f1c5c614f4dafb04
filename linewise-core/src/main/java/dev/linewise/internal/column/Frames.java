package dev.linewise.internal.column;

import dev.linewise.internal.problem.Problem;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** What one scan found. Hot loops use the fields directly; the arrays are reused between scans. */
public final class Frames {
  /** Why a record is bad whose end is known, so that the scan goes on. */
  public record Rejection(int index, Problem problem) {}

  public int count;

  /** Record {@code i} is the bytes {@code [starts[i], ends[i])}, without its terminator. */
  public int[] starts = new int[64];

  public int[] ends = new int[64];

  /** In the order of their records. */
  public final List<Rejection> rejections = new ArrayList<>();

  /** What the scan adds to the {@link ScanPosition#scannerState}. */
  public int stateChange;

  /** Set by a scanner that has seen nothing but ASCII, which needs no check. */
  public boolean ascii;

  /** What the format keeps for its decoder; null if nothing. */
  public @Nullable RecordDetails details;

  /**
   * So many records at the start are each on the line after the one before, from {@link #firstLine}
   * on.
   */
  private int consecutive;

  private int firstLine;

  /** The {@link #line} of each later record. */
  private int[] lines = {};

  private @Nullable RecordDetails formerDetails;
  private ScanEnd end = new ScanEnd(0, 0, false, null);

  public void clear() {
    count = 0;
    rejections.clear();
    stateChange = 0;
    consecutive = 0;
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

  /** The line ends between the scan's start and a record's. */
  public int line(int record) {
    return record < consecutive ? firstLine + record : lines[record];
  }

  /** Whether each record starts on the line after the one before. */
  public boolean hasConsecutiveLines() {
    return consecutive >= count;
  }

  public void add(int start, int end, int lineEndsBefore) {
    reserve(count + 1);
    starts[count] = start;
    ends[count] = end;
    addWritten(1, lineEndsBefore);
  }

  /** Adds records whose starts and ends have been written, and which are on consecutive lines. */
  public void addWritten(int records, int lineEndsBefore) {
    firstLine = count == 0 ? lineEndsBefore : firstLine;
    if (consecutive >= count && lineEndsBefore == firstLine + count) {
      count += records;
      consecutive = count;
      return;
    }
    consecutive = Math.min(consecutive, count);
    reserveLines();
    for (int i = 0; i < records; i++) {
      lines[count++] = lineEndsBefore + i;
    }
  }

  /** Takes out the records that a test accepts by their index. There must be no rejections yet. */
  public void removeIf(IntPredicate unwanted) {
    int kept = 0;
    while (kept < count && !unwanted.test(kept)) {
      kept++;
    }
    int consecutiveKept = Math.min(consecutive, kept);
    reserveLines();
    for (int i = kept + 1; i < count; i++) {
      if (!unwanted.test(i)) {
        starts[kept] = starts[i];
        ends[kept] = ends[i];
        lines[kept++] = line(i);
      }
    }
    consecutive = consecutiveKept;
    count = kept;
  }

  private void reserveLines() {
    if (lines.length < starts.length) {
      lines = Arrays.copyOf(lines, starts.length);
    }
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
    return countLess(this::line, count, lineEnds);
  }

  /** How many of the first {@code size} values, which do not fall, are less than {@code bound}. */
  static int countLess(IntUnaryOperator values, int size, long bound) {
    int low = 0;
    for (int high = size; low < high; ) {
      int middle = (low + high) >>> 1;
      if (values.applyAsInt(middle) < bound) {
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
    int implied = Math.max(0, Math.min(count, other.consecutive - first));
    if (implied < count) {
      reserveLines();
      System.arraycopy(other.lines, first + implied, lines, implied, count - implied);
    }
    firstLine = other.firstLine + first;
    consecutive = implied;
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
    return countLess(i -> rejections.get(i).index, rejections.size(), index);
  }
}
