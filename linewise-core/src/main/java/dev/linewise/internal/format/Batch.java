package dev.linewise.internal.format;

import dev.linewise.BadRecord;
import dev.linewise.Option;
import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.bytes.Window;
import dev.linewise.internal.bytes.Words;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.TreeMap;

/**
 * Records that lie side by side in one array, with their exact positions. The next scan reuses it.
 *
 * <p>Whoever finds a record bad rejects it. Under {@code on-error=fail} that also cuts the batch
 * short before the record, so the earliest fault wins, whichever step found it.
 */
public final class Batch {
  private record Rejection(int lineEnds, String reason) {}

  private final BitSet rejected = new BitSet();
  private final TreeMap<Integer, Rejection> rejections = new TreeMap<>();
  private Window window = new Window(0);
  private Frames frames = new Frames();
  private Mark before = Mark.ZERO;
  private int from;
  private int size;
  private int free;
  private boolean loneCr;
  private boolean skipping;
  private boolean anyRejected;

  /** Takes the frames of a scan that began at place {@code from}, which {@code before} precedes. */
  public void load(Syntax syntax, Window window, int from, Frames frames, Mark before) {
    this.window = window;
    this.frames = frames;
    this.before = before;
    this.from = from;
    size = frames.count;
    free = window.to + 1;
    loneCr = syntax.loneCr();
    skipping = syntax.options().is(Option.ON_ERROR, "skip");
    anyRejected = false;
    rejected.clear();
    rejections.clear();
    for (Frames.Flaw flaw : frames.flaws) {
      reject(flaw.index(), flaw.reason());
    }
  }

  /** The number of records, with those that are rejected under {@code on-error=skip}. */
  public int size() {
    return size;
  }

  /** The number of records that are not rejected. */
  public int goodCount() {
    return skipping ? size - rejections.size() : size;
  }

  /** The padded array of records and values. Appending may replace it by a longer copy. */
  public byte[] bytes() {
    return window.bytes;
  }

  public Frames frames() {
    return frames;
  }

  public int start(int record) {
    return frames.starts[record];
  }

  public int end(int record) {
    return frames.ends[record];
  }

  public String text(int record) {
    return Bytes.string(bytes(), start(record), end(record));
  }

  public long line(int record) {
    return before.line() + frames.lines[record];
  }

  /** The line of the record's last byte. */
  public long endLine(int record) {
    return line(record) + Words.countLineEnds(bytes(), start(record), end(record) - 1, loneCr);
  }

  public long number(int record) {
    return before.records() + record + 1;
  }

  public long offset(int record) {
    return before.offset() + (start(record) - from);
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

  public boolean isRejected(int record) {
    return anyRejected && rejected.get(record);
  }

  /** The first rejected record from this one on; {@link #size()} if there is none. */
  public int nextRejected(int from) {
    int next = rejected.nextSetBit(from);
    return next < 0 ? size : Math.min(next, size);
  }

  /** Marks a record as bad, for a reason that says what is wrong, then what to do. */
  public void reject(int record, String reason) {
    rejectAt(record, start(record), reason);
  }

  /** The same, naming the line of the byte at {@code place} and not the record's first. */
  public void rejectAt(int record, int place, String reason) {
    if (record >= size || isRejected(record)) {
      return;
    }
    anyRejected = true;
    rejected.set(record);
    if (!skipping) {
      rejections.clear();
      size = record;
    }
    int lineEnds = Words.countLineEnds(bytes(), start(record), place, loneCr);
    rejections.put(record, new Rejection(lineEnds, reason));
  }

  /** Whether rejected records are left out, or are an error. */
  public boolean skipsBadRecords() {
    return skipping;
  }

  /** The rejected records in file order; at most one unless they are skipped. */
  public List<BadRecord> badRecords(String file) {
    if (!anyRejected) {
      return List.of();
    }
    List<BadRecord> bad = new ArrayList<>();
    rejections.forEach(
        (record, why) ->
            bad.add(new BadRecord(file, line(record) + why.lineEnds, why.reason, text(record))));
    return bad;
  }
}
