package dev.linewise.internal.exec.split;

import dev.linewise.internal.bytes.Wire;
import dev.linewise.internal.column.ScanPosition;
import dev.linewise.internal.io.codec.Restart;
import dev.linewise.internal.io.storage.Storage;
import dev.linewise.internal.query.input.InputFile;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One task's part of a file: as in Hadoop, the records that start in {@code (from, to]}, and the
 * file's first record if {@code from} is 0.
 *
 * @param start a checkpoint at or before {@code from}; the reader counts its way from there. If it
 *     is null and {@code from} is above 0, the reader guesses, and only its offsets are right
 * @param end where the reader must arrive, if that is known
 */
public record Split(
    InputFile file, long from, long to, @Nullable Checkpoint start, @Nullable ScanPosition end) {

  /** A whole file or pipe, which needs no planning. */
  public static Split whole(InputFile file) {
    return new Split(file, 0, file.length(), null, null);
  }

  /** Whether {@link #unnumbered} splits of this file hold the right records. */
  public static boolean needsNoConfirming(InputFile file) {
    return file.isPlain() && file.newScanner().guessesRight();
  }

  /**
   * A split for a query that reads no line or record numbers, of a file that {@link
   * #needsNoConfirming}. Its reader counts what precedes it only to report a bad record.
   */
  public static Split unnumbered(InputFile file, long from, long to) {
    boolean inPreamble = from > 0 && from < file.layout().start().offset();
    return new Split(file, from, to, inPreamble ? Checkpoint.first(file) : null, null);
  }

  /** Whether a record of this split may start on these lines. */
  public boolean mayHoldLines(long first, long last) {
    return (start == null || start.position().line() <= last)
        && (end == null || end.line() >= first);
  }

  /** In bytes of the file. */
  public long length() {
    return to - from;
  }

  public byte[] toBytes() {
    Wire.Writer out = new Wire.Writer();
    file.write(out);
    out.number(from).number(to).flag(start != null);
    if (start != null) {
      start.write(out);
    }
    out.flag(end != null);
    if (end != null) {
      end.write(out);
    }
    return out.toBytes();
  }

  /**
   * Throws {@link dev.linewise.DataException} if the file has changed since it was planned. In an
   * unproven copy the reader counts from the top, so its numbers are that copy's own.
   */
  public static Split fromBytes(byte[] bytes, Storage storage) {
    Wire.Reader in = new Wire.Reader(bytes);
    InputFile file = InputFile.read(in, storage);
    long from = in.number();
    long to = in.number();
    Checkpoint start = in.flag() ? Checkpoint.read(in) : null;
    if (start != null && file.isUnprovenCopy()) {
      List<Restart> restarts = new ArrayList<>(start.restarts());
      if (!restarts.isEmpty() && start.cut() > 0) {
        restarts.add(0, Restart.FIRST);
      }
      start = Checkpoint.first(file).with(restarts);
    }
    return new Split(file, from, to, start, in.flag() ? ScanPosition.read(in) : null);
  }
}
