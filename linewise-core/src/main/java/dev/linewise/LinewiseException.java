package dev.linewise;

import dev.linewise.internal.problem.Texts;
import org.jspecify.annotations.Nullable;

/** A failure whose message is one line fit for a terminal: what is wrong, then what to do. */
public abstract sealed class LinewiseException extends RuntimeException
    permits DataException, UsageException {
  private static final long serialVersionUID = 1;

  LinewiseException(String message, @Nullable Throwable cause) {
    super(Texts.printable(message), cause);
  }
}
