package dev.linewise.internal.format.path;

/** Thrown by a parser for a bad record. Its message says what is wrong, then what to do. */
public final class MalformedException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public MalformedException(String reason) {
    super(reason, null, false, false);
  }
}
