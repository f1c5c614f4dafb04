package dev.linewise.internal.column.value;

import static java.util.Objects.requireNonNullElse;

import dev.linewise.internal.column.ValueKind;
import dev.linewise.internal.column.number.NumberNotation;
import dev.linewise.internal.column.number.Numbers;
import dev.linewise.internal.column.number.ShortNumbers;
import dev.linewise.internal.problem.Problem;
import java.math.BigDecimal;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** What the types of numbers share: the field's notation, and the exact value of any text in it. */
abstract sealed class NumericVector extends ParsedVector
    permits DecimalVector, FloatingVector, IntegerVector, NumberVector {
  final Numbers ownNotation;
  private final ShortNumbers shortNumbers = new ShortNumbers();
  private @Nullable Numbers plainNotation;

  /** The parser that holds the number which was read last. */
  Numbers numbers;

  NumericVector(Schema.Field field, Conversion conversion) {
    super(field, conversion);
    ownNotation = conversion.newNumberParser();
    numbers = ownNotation;
  }

  /**
   * The word of the number in {@link #numbers}, which is {@code small} if its digits fit a long.
   */
  abstract long wordOf(int entry, boolean small);

  @Override
  long parse(int entry, byte[] bytes, int from, int to) {
    Numbers.Outcome outcome = read(entry, bytes, from, to);
    return outcome == Numbers.Outcome.INVALID
        ? unfit(() -> numbers.problem(text(entry)))
        : wordOf(entry, outcome == Numbers.Outcome.SMALL);
  }

  final Numbers.Outcome read(int entry, byte[] bytes, int from, int to) {
    numbers = ownNotation;
    // JSON's own numbers have a point, whatever its strings have.
    Notation notation = conversion.notation();
    if ((notation.numbers().hasDecimalComma() || notation.numberOptions().whole())
        && texts.kind(entry) == ValueKind.NUMBER) {
      plainNotation = plainNotation != null ? plainNotation : new Numbers(NumberNotation.PLAIN);
      numbers = plainNotation;
    }
    return numbers.parse(bytes, from, to);
  }

  /** Sets each word to a usual number at {@link Numbers#COMMON_SCALE}; false if any is not one. */
  final boolean parseAtCommonScale(byte[] bytes, int[] starts, int[] ends, int count) {
    long[] values = words;
    boolean all = true;
    for (int i = 0; i < count; ) {
      i = shortNumbers.parse(ownNotation, bytes, starts, ends, i, count, values);
      // A column that has one longer value mostly has many, so the stretch that is parsed one by
      // one grows.
      for (int end = Math.min(count, ShortNumbers.chunkEnd(2 * i)); i < end; i++) {
        values[i] =
            starts[i] == ends[i] ? UNUSUAL : ownNotation.parseCommon(bytes, starts[i], ends[i]);
        all &= values[i] != UNUSUAL;
      }
    }
    return all;
  }

  /** The number in {@link #numbers} at a scale; null if it is {@link #unfit} for it. */
  final @Nullable BigDecimal atScale(int entry, int scale, RoundingMode rounding) {
    try {
      return numbers.value().setScale(scale, rounding);
    } catch (ArithmeticException e) {
      unfit(
          entry, Problem.Rule.RANGE, "would be rounded", "choose a type with more decimal places");
      return null;
    }
  }

  final long outOfRange(int entry) {
    return unfit(
        entry,
        Problem.Rule.RANGE,
        "is out of range",
        requireNonNullElse(conversion.policy().adviceOnLoss(), "choose a wider type"));
  }
}
