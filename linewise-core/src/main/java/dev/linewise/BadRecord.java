package dev.linewise;

/**
 * A record that {@code on-error=skip} left out.
 *
 * @param file the file's path
 * @param line where the record starts or, for bytes that do not decode, where they are
 * @param reason what is wrong, and what to do
 * @param text the record as written
 */
public record BadRecord(String file, long line, String reason, String text) {
  /** The error that this record would have been under {@code on-error=fail}. */
  public DataException toException() {
    return new DataException(file, line, reason);
  }
}
