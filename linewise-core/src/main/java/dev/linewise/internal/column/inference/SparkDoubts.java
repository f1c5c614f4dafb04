package dev.linewise.internal.column.inference;

import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.bytes.Wire;
import dev.linewise.internal.column.number.Numbers;
import dev.linewise.internal.column.value.Type;
import dev.linewise.internal.column.value.Typing;
import java.math.BigDecimal;
import java.util.regex.Pattern;

/**
 * Whether Spark's readers would surely infer the same type for a field. They take far more texts
 * for numbers and times than {@link Typing} does, and some results depend on the order of values.
 */
final class SparkDoubts {
  /** What may be a number to Java, with commas too, or a time to Spark. It errs toward a match. */
  private static final Pattern MAYBE_TYPED =
      Pattern.compile(
          "(?is)[-+,]*([\\p{Nd},]*\\.?[\\p{Nd},]*(e[-+]?\\d+)?[df]?|0x.*p.*|nan|inf|infinity)"
              + "|true|false|[-+]?(\\d{4,7}(-\\d\\d?(-\\d\\d?([ T].*)?)?)?|T?\\d\\d?:.*|T\\d+)");

  /** A field that shows no plain string among so many values is left in doubt. */
  private static final int MOST_TRIES = 1000;

  /** A decimal of this many digits gets one more if Spark met a long before it. */
  private static final int UNSURE_DIGITS = 19;

  private static final int STRING = 1;
  private static final int FRACTION = 2;
  private static final int DATE_WITH_PATTERN = 4;

  private int seen;
  private int tries;

  /** Takes a value of a field that has no other type here. */
  void sawString(byte[] bytes, int from, int to) {
    if (!isSettled()) {
      tries++;
      boolean tooLong = to - from > 4 * Numbers.MOST_DIGITS;
      seen |= tooLong || !MAYBE_TYPED.matcher(Bytes.string(bytes, from, to)).matches() ? STRING : 0;
    }
  }

  void sawPlainString() {
    seen |= STRING;
  }

  /** To Spark's CSV reader, {@code 5.} and {@code 1.5e1} are decimals unless a fraction is too. */
  void sawNumber(byte[] bytes, int from, int to) {
    if ((seen & FRACTION) == 0) {
      String text = Bytes.string(bytes, from, to);
      seen |= bytes[to - 1] > '9' || new BigDecimal(text).scale() != 0 ? FRACTION : 0;
    }
  }

  /** With a pattern, a date may be no timestamp to Spark. */
  void sawDate(boolean hasPattern) {
    seen |= hasPattern ? DATE_WITH_PATTERN : 0;
  }

  boolean isSettled() {
    return isSureOfString() || tries >= MOST_TRIES;
  }

  boolean isSureOfString() {
    return (seen & STRING) != 0;
  }

  boolean isSureOf(Type type, Typing typing) {
    return switch (type.kind()) {
      case DOUBLE -> (seen & FRACTION) != 0 || typing.rules() != Typing.Rules.SPARK_CSV;
      case DECIMAL -> type.precision() != UNSURE_DIGITS;
      case TIMESTAMP -> (seen & DATE_WITH_PATTERN) == 0;
      default -> true;
    };
  }

  void merge(SparkDoubts other) {
    seen |= other.seen;
  }

  void write(Wire.Writer out) {
    out.number(seen);
  }

  void read(Wire.Reader in) {
    seen = in.count();
  }
}
