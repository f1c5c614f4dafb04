package dev.linewise.internal.column.value;

import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.problem.Texts;

/**
 * A text that is no value of the type asked for. The message quotes the text, says what is wrong
 * with it, and then what to do. It has no stack trace, since millions may be skipped.
 */
public final class ConversionException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** Why a text does not fit. */
  enum Cause {
    OTHER_KIND,
    TOO_NARROW,
    AMBIGUOUS
  }

  private final Cause why;

  ConversionException(String message, Cause why) {
    super(message, null, false, false);
    this.why = why;
  }

  /** For a text that is not of the right kind at all. */
  public static ConversionException of(byte[] bytes, int from, int to, String complaint) {
    return new ConversionException(quoted(bytes, from, to) + complaint, Cause.OTHER_KIND);
  }

  /** For a number that the type is too narrow for. */
  static ConversionException ofNumber(byte[] bytes, int from, int to, String complaint) {
    return new ConversionException(quoted(bytes, from, to) + complaint, Cause.TOO_NARROW);
  }

  /** Whether the text is a number, which a wider type would hold. */
  public boolean isNumber() {
    return why == Cause.TOO_NARROW;
  }

  /** Whether the text has two readings. The record is not bad, so it is never skipped. */
  public boolean isAmbiguous() {
    return why == Cause.AMBIGUOUS;
  }

  public String reason() {
    return String.valueOf(getMessage());
  }

  private static String quoted(byte[] bytes, int from, int to) {
    return Texts.quoted(Bytes.string(bytes, from, to)) + " ";
  }
}
