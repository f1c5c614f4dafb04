package dev.linewise;

import dev.linewise.internal.problem.IoProblems;
import dev.linewise.internal.problem.OptionSyntax;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Bad data, or a file that cannot be read or written. The message is {@code FILE:LINE: reason}. */
public final class DataException extends LinewiseException {
  private static final long serialVersionUID = 1;

  private final List<BadRecord> faults;

  /** An error at a line, or of the whole file when {@code line} is 0. */
  public DataException(String file, long line, String reason) {
    this(List.of(new BadRecord(file, line, reason, "")));
  }

  /** A file that could not be read or written. */
  public DataException(String file, IOException cause) {
    this(List.of(IoProblems.of(cause).at(file, 0, "", OptionSyntax.PLAIN)), cause);
  }

  /** An error with one or more faults, of which the message gives the first. */
  public DataException(List<BadRecord> faults) {
    this(faults, null);
  }

  private DataException(List<BadRecord> faults, @Nullable Throwable cause) {
    super(message(faults.get(0)), cause);
    this.faults = List.copyOf(faults);
  }

  private static String message(BadRecord fault) {
    return fault.file() + (fault.line() > 0 ? ":" + fault.line() : "") + ": " + fault.message();
  }

  public String file() {
    return faults.get(0).file();
  }

  /** The line, from 1; 0 when the error is of the whole file. */
  public long line() {
    return faults.get(0).line();
  }

  /** The message without its place. */
  public String reason() {
    return faults.get(0).message();
  }

  /**
   * The faults, each with its field and rule. Only a header that breaks a contract has more than
   * one.
   */
  public List<BadRecord> faults() {
    return faults;
  }
}
