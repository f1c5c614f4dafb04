package dev.linewise.internal.format;

import dev.linewise.internal.column.Frames;
import dev.linewise.internal.problem.Advice;
import dev.linewise.internal.problem.Problem;
import org.jspecify.annotations.Nullable;

/**
 * Finds records in UTF-8 bytes. One thread uses it at a time, and nothing it finds depends on an
 * earlier call.
 *
 * <p>A <em>boundary</em> is a place where scans meet: a record's start or, in a format made of
 * lines, the start of a line that is skipped. Arrays are padded, and {@code bytes[limit]} may be
 * looked at: it is the next byte of the data, or 0 once the data has ended.
 */
public interface RecordScanner {
  /** From {@link #guess}: no boundary was found. */
  int NO_GUESS = -1;

  /**
   * The likely first boundary in {@code (from, limit]}, knowing nothing of what precedes {@code
   * from}. A wrong guess costs only time.
   */
  int guess(byte[] bytes, int from, int limit, boolean ended);

  /** Whether guesses are always right, so that splits without numbers need no planning. */
  default boolean guessesRight() {
    return false;
  }

  /**
   * A place in {@code (from, limit]} where a record starts whatever precedes {@code from}, though
   * it need not be the first; {@link #NO_GUESS} if these bytes show none.
   */
  default int certainStart(byte[] bytes, int from, int limit) {
    return NO_GUESS;
  }

  /**
   * Adds the records of a request to {@code out}, which is empty. It then calls exactly one of:
   *
   * <ul>
   *   <li>{@link Frames#stopAt} at the first boundary at or past {@code stop}, which may be {@code
   *       from};
   *   <li>{@link Frames#pauseAt} where the bytes ran out: at the start of an unfinished record, or
   *       any place between records where a scan can go on. If the data has {@code ended}, at
   *       {@code limit};
   *   <li>{@link Frames#failAt} at the start of a record whose end cannot be known.
   * </ul>
   */
  void scan(ScanRequest request, Frames out);

  /** What else may help when an unfinished record outgrows {@code max-record-size}. */
  default Advice adviceOnLongRecord() {
    return Advice.NONE;
  }

  /** How many records' worth of bytes it can take to find the end of one. */
  default int recordsInSight() {
    return 1;
  }

  /** Why a file fails that ends in this {@link ScanPosition#scannerState}; null if it does not. */
  default @Nullable Problem failureAtEnd(long state) {
    return null;
  }
}
