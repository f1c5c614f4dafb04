package dev.linewise.internal.exec.split;

import dev.linewise.DataException;
import dev.linewise.internal.column.ScanPosition;
import dev.linewise.internal.problem.Problem;
import dev.linewise.internal.query.input.InputFile;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/** Why a read of a file fails where a scan has ended. Threads, tasks and planning all ask here. */
public final class ReadFailure {
  private ReadFailure() {}

  /**
   * Null if the read may go on or is complete, or if the fault lies below the lines that are
   * wanted.
   *
   * @param failure why the scan could not go on from the position; null if it could
   * @param atEnd whether the file's data ends at the position
   * @param trueLine the line in the file of one that the position counts
   */
  public static @Nullable DataException at(
      InputFile file,
      ScanPosition position,
      @Nullable Problem failure,
      boolean atEnd,
      long lastLine,
      LongUnaryOperator trueLine) {
    Problem problem = null;
    long line = failure != null ? position.line() : position.lines();
    if (failure != null) {
      problem = file.syntax().located(position.offset(), failure);
    } else if (atEnd && position.scannerState() != 0) {
      problem = file.newScanner().failureAtEnd(position.scannerState());
    }
    return problem == null || line > lastLine
        ? null
        : file.error(trueLine.applyAsLong(line), problem);
  }
}
