package dev.linewise;

/** An option or a request that is wrong whatever the data holds. */
public final class UsageException extends LinewiseException {
  private static final long serialVersionUID = 1;

  public UsageException(String message) {
    super(message, null);
  }
}
