package dev.linewise;

import dev.linewise.internal.problem.IoProblems;
import dev.linewise.internal.problem.OptionSyntax;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Bad data, or a file that cannot be read or written. The message is {@code FILE:LINE: reason}. */
public final class DataException extends LinewiseException {
  private static final long serialVersionUID = 1;

  private final String file;
  private final long line;
  private final String reason;

  /** An error at a line, or of the whole file when {@code line} is 0. */
  public DataException(String file, long line, String reason) {
    this(file, line, reason, null);
  }

  /** A file that could not be read or written. */
  public DataException(String file, IOException cause) {
    this(file, 0, IoProblems.of(cause).worded(OptionSyntax.PLAIN), cause);
  }

  private DataException(String file, long line, String reason, @Nullable Throwable cause) {
    super(file + (line > 0 ? ":" + line : "") + ": " + reason, cause);
    this.file = file;
    this.line = line;
    this.reason = reason;
  }

  public String file() {
    return file;
  }

  /** The line, from 1; 0 when the error is of the whole file. */
  public long line() {
    return line;
  }

  /** The message without its place. */
  public String reason() {
    return reason;
  }
}
