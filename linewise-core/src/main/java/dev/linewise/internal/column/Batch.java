package dev.linewise.internal.column;

import static java.util.Objects.requireNonNull;

import dev.linewise.BadRecord;
import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.bytes.Window;
import dev.linewise.internal.bytes.Words;
import dev.linewise.internal.problem.OptionSyntax;
import dev.linewise.internal.problem.Problem;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.function.ObjLongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Rows that lie side by side in one array, with their exact positions. The next scan reuses it.
 *
 * <p>At first there is a row for each record. A decoder may {@link #rearrange} them to give a
 * record several, and a filter to take some out. A decoder fills every row that is not {@link
 * #isRejected}; whoever takes the result reads those that are {@link #isSelected}.
 *
 * <p>Whoever finds a row bad rejects it, and with it every row of its record. Under {@code
 * on-error=fail} that ends the batch before the record, so the earliest bad record wins, whichever
 * step found it. Under {@code skip} the rows are no longer selected, and under {@code keep} only
 * the first of them is.
 */
public final class Batch {
  /** Whether rows that are left out may still be shown, around those that are not. */
  public boolean showsContext;

  private final Rejections rejections = new Rejections();
  private final BitSet rejected = new BitSet();
  private final BitSet unselected = new BitSet();
  private Window window = new Window(0);
  private Frames records = new Frames();

  private final RowMap map = new RowMap();
  private ScanPosition before = ScanPosition.ZERO;
  private int from;
  private int size;
  private int free;
  private @Nullable RecordRules rules;
  private OptionSyntax optionSyntax = OptionSyntax.PLAIN;
  private boolean loneCr;
  private OnError onError = OnError.FAIL;

  private boolean anyRejected;
  private boolean anyUnselected;

  // The last line of one record, which all its rows ask for.
  private int endLineOf = -1;
  private long endLine;

  /**
   * One row with this text, which is also its value in the column. So a vector can convert a
   * constant.
   */
  public static Batch ofConstant(String text, Column column) {
    Batch batch = new Batch();
    column.reserveKinds(1);
    column.set(batch, 0, text);
    column.setKind(0, ValueKind.TEXT);
    batch.records.reserve(1);
    batch.records.add(0, batch.free, 0);
    batch.reset();
    return batch;
  }

  /** Takes the frames of a scan that began at place {@code from}, which {@code before} precedes. */
  public void load(RecordRules rules, Window window, int from, Frames frames, ScanPosition before) {
    this.window = window;
    this.before = before;
    this.from = from;
    records = frames;
    free = window.to + 1;
    this.rules = rules;
    loneCr = rules.loneCr();
    onError = rules.onError();
    reset();
  }

  /** Says how the advice for its bad records must spell options. */
  public void setOptionSyntax(OptionSyntax syntax) {
    optionSyntax = syntax;
  }

  private void reset() {
    endLineOf = -1;
    size = records.count;
    map.reset(records);
    anyRejected = false;
    anyUnselected = false;
    rejected.clear();
    unselected.clear();
    rejections.reset(records, before);
    for (Frames.Rejection rejection : records.rejections) {
      reject(rejection.index(), rejection.problem());
    }
  }

  /**
   * Goes back to a row for each record and runs the steps that decode it again. They must make the
   * same rows as before. Records that were rejected stay so.
   */
  public void decodeAgain(Runnable steps) {
    Map<Integer, Rejections.Entry> earlier = rejections.copy();
    reset();
    steps.run();
    earlier.forEach(this::rejectRecord);
  }

  /** The number of rows, selected or not. */
  public int size() {
    return size;
  }

  /** The padded array of records and values. Appending may replace it by a longer copy. */
  public byte[] bytes() {
    return window.bytes;
  }

  /** A frame for each row. Once rows are rearranged, it has no details. */
  public Frames frames() {
    return map.frames();
  }

  /** Whether each row is known to start on the line after the one before. */
  public boolean hasConsecutiveLines() {
    return records.hasConsecutiveLines() && !map.isRearranged();
  }

  public int start(int row) {
    return records.starts[map.recordOf(row)];
  }

  public int end(int row) {
    return records.ends[map.recordOf(row)];
  }

  public String text(int row) {
    return Bytes.string(bytes(), start(row), end(row));
  }

  public long line(int row) {
    return before.line() + records.line(map.recordOf(row));
  }

  /** The record's last line. */
  public long endLine(int row) {
    if (map.recordOf(row) != endLineOf) {
      int end = requireNonNull(rules).recordsAreWholeLines() ? end(row) : end(row) - 1;
      endLine = line(row) + Words.countLineEnds(bytes(), start(row), end, loneCr);
      endLineOf = map.recordOf(row);
    }
    return endLine;
  }

  /** The number of the row's record in its file. */
  public long number(int row) {
    return before.records() + map.recordOf(row) + 1;
  }

  /** The number of the first record after this batch. */
  public long nextNumber() {
    return before.records() + records.count + 1;
  }

  public long offset(int row) {
    return before.offset() + (start(row) - from);
  }

  /** What the format keeps of the row's record, safe to keep. */
  public @Nullable RecordDetails copyOfDetails(int row) {
    return records.details == null ? null : records.details.copyOf(map.recordOf(row));
  }

  /** How many rows of the same record come before this one. */
  public int rowInRecord(int row) {
    return row - map.firstRowFrom(map.recordOf(row));
  }

  /** Where the next appended byte will be. Values that are no slice of a record are put there. */
  public int free() {
    return free;
  }

  /**
   * Makes room for {@code length} bytes at {@link #free()}, and returns the array to put them in.
   */
  public byte[] reserve(int length) {
    window.ensureCapacity(free + length);
    return window.bytes;
  }

  /** Keeps the bytes written after a {@link #reserve}, up to {@code end}. */
  public void appended(int end) {
    free = end;
  }

  public void append(byte[] source, int start, int end) {
    System.arraycopy(source, start, reserve(end - start), free, end - start);
    free += end - start;
  }

  /** Whether the row is part of the result. */
  public boolean isSelected(int row) {
    return !anyUnselected || !unselected.get(row);
  }

  public int selectedCount() {
    return anyUnselected ? size - unselected.get(0, size).cardinality() : size;
  }

  /** The records that are not bad, whether or not a filter has left their rows out. */
  public int goodRecords() {
    return records.count - rejections.count();
  }

  /** The first selected row from this one on; {@link #size()} if there is none. */
  public int nextSelected(int from) {
    return Math.min(unselected.nextClearBit(from), size);
  }

  /** The first row from this one on that is not selected; {@link #size()} if there is none. */
  public int nextUnselected(int from) {
    return next(unselected, from);
  }

  /** Takes the rows from {@code from} up to {@code to} out of the result. They are not bad. */
  public void leaveOut(int from, int to) {
    anyUnselected |= from < to;
    unselected.set(from, to);
  }

  /** Leaves these rows out unread: decoders pass over them as they do over rejected ones. */
  public void ignore(int from, int to) {
    leaveOut(from, to);
    anyRejected |= from < to;
    rejected.set(from, to);
  }

  /**
   * Makes row {@code i} what row {@code rows[i]} was, for {@code i} below {@code count}. The
   * entries must not fall; those from {@link #size()} on are ignored. Columns are the caller's to
   * move.
   */
  public void rearrange(int[] rows, int count) {
    int kept = count;
    while (kept > 0 && rows[kept - 1] >= size) {
      kept--;
    }
    map.rearrange(rows, kept);
    RowMap.rearrange(rejected, rows, kept);
    RowMap.rearrange(unselected, rows, kept);
    anyUnselected = !unselected.isEmpty();
    size = kept;
  }

  public boolean isRejected(int row) {
    return anyRejected && rejected.get(row);
  }

  /** The first rejected row from this one on; {@link #size()} if there is none. */
  public int nextRejected(int from) {
    return next(rejected, from);
  }

  /** Why a row is rejected; null if it is not. */
  public @Nullable Problem problem(int row) {
    return anyRejected ? rejections.problem(map.recordOf(row)) : null;
  }

  /** Marks a row's record as bad. An ambiguity ends the read, whatever {@code on-error} says. */
  public void reject(int row, Problem problem) {
    if (row < size) {
      rejectAt(row, start(row), problem);
    }
  }

  /** Rejects a row for several problems, each of which is then reported. */
  public void reject(int row, List<Problem> problems) {
    if (row < size) {
      reject(row, start(row), problems, endsRead(problems.get(0)));
    }
  }

  /** Rejects a row, and names the line of the byte at {@code place} and not the record's first. */
  public void rejectAt(int row, int place, Problem problem) {
    reject(row, place, List.of(problem), endsRead(problem));
  }

  private boolean endsRead(Problem problem) {
    return onError == OnError.FAIL || problem.rule() == Problem.Rule.AMBIGUITY;
  }

  /** Ends the read before a row's record, whatever {@code on-error} says: the query is wrong. */
  public void fail(int row, Problem problem) {
    if (row < size) {
      reject(row, start(row), List.of(problem), true);
    }
  }

  public boolean skipsBadRecords() {
    return onError == OnError.SKIP;
  }

  public boolean keepsBadRecords() {
    return onError == OnError.KEEP;
  }

  /**
   * Gives an action what {@code on-error=skip} leaves out, in order and with its number in the
   * file.
   */
  public void forEachSkipped(String file, ObjLongConsumer<BadRecord> action) {
    if (skipsBadRecords()) {
      rejections.forEachNonFatal(file, optionSyntax, bytes(), action);
    }
  }

  /** The record before which the batch was cut short; null if it is whole. */
  public @Nullable BadRecord failure(String file) {
    return anyRejected ? rejections.failure(file, optionSyntax, bytes()) : null;
  }

  private void reject(int row, int place, List<Problem> problems, boolean fatal) {
    if (row < size && !isRejected(row)) {
      int lineEnds = Words.countLineEnds(bytes(), start(row), place, loneCr);
      List<Problem> located = new ArrayList<>(problems.size());
      for (Problem problem : problems) {
        located.add(requireNonNull(rules).located(offset(row), problem));
      }
      rejectRecord(map.recordOf(row), new Rejections.Entry(lineEnds, located, fatal));
    }
  }

  private void rejectRecord(int record, Rejections.Entry why) {
    int first = map.firstRowFrom(record);
    boolean afterFailure = anyRejected && first >= size && rejections.endInFailure();
    if (afterFailure || rejections.problem(record) != null) {
      return;
    }
    int end = map.firstRowFrom(record + 1);
    anyRejected = true;
    rejected.set(first, end);
    if (why.fatal()) {
      size = first;
    } else if (first < end) {
      leaveOut(first, end);
      unselected.set(first, skipsBadRecords());
    }
    rejections.add(record, why);
  }

  private int next(BitSet marks, int from) {
    int next = marks.nextSetBit(from);
    return next < 0 ? size : Math.min(next, size);
  }
}
