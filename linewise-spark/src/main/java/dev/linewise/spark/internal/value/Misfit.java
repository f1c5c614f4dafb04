package dev.linewise.spark.internal.value;

import dev.linewise.internal.bytes.Texts;
import java.util.function.UnaryOperator;

/** A value that its column's type cannot hold. It has no stack trace: millions may be skipped. */
final class Misfit extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final transient UnaryOperator<String> reason;

  /** {@code complaint} follows the value: what is wrong with it, then what to do. */
  Misfit(String complaint) {
    this(value -> Texts.quoted(value) + " " + complaint);
  }

  Misfit(UnaryOperator<String> reason) {
    super(null, null, false, false);
    this.reason = reason;
  }

  static Misfit outOfRange() {
    return new Misfit("is out of range; choose a wider type");
  }

  String reason(String value) {
    return reason.apply(value);
  }
}
