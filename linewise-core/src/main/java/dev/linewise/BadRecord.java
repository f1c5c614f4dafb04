package dev.linewise;

import dev.linewise.internal.problem.Problem;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A record that {@code on-error=skip} left out, or a fault that ended a read.
 *
 * @param file the file's path
 * @param line where the record starts or, for bytes that do not decode, where they are; 0 for a
 *     fault of the whole file
 * @param reason what is wrong with the data
 * @param text the record as written; empty if the fault is in no record
 * @param field the field that is at fault; null if it is not one field
 * @param rule the rule that is broken, such as {@code format}, {@code type} or {@code minimum}
 * @param advice what to do about it; may be empty
 */
public record BadRecord(
    String file,
    long line,
    String reason,
    String text,
    @Nullable String field,
    String rule,
    String advice)
    implements Serializable {
  /** A record that breaks the rule {@code format}. */
  public BadRecord(String file, long line, String reason, String text) {
    this(file, line, reason, text, null, Problem.Rule.FORMAT.key(), "");
  }

  /** The reason, and then the advice. */
  public String message() {
    return advice.isEmpty() ? reason : reason + "; " + advice;
  }

  /** The error that this record would have been under {@code on-error=fail}. */
  public DataException toException() {
    return new DataException(List.of(this));
  }
}
