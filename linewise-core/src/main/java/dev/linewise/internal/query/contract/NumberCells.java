package dev.linewise.internal.query.contract;

import static java.util.Objects.requireNonNull;

import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.bytes.Wire;
import dev.linewise.internal.column.Batch;
import dev.linewise.internal.column.Column;
import dev.linewise.internal.column.number.Floating;
import dev.linewise.internal.column.number.Numbers;
import dev.linewise.internal.column.value.Conversion;
import dev.linewise.internal.column.value.NumberVector;
import dev.linewise.internal.column.value.ParsedVector;
import dev.linewise.internal.column.value.Type;
import java.math.BigDecimal;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** The values of the types {@code integer} and {@code number}, which have any size. */
final class NumberCells extends OrderedCells {
  /** Stands for infinity: no number that is read is as large. */
  private static final BigDecimal HUGE =
      BigDecimal.ONE.scaleByPowerOfTen(Numbers.MOST_DIGITS + Numbers.LARGEST_EXPONENT + 1);

  private static final BigDecimal FAR = BigDecimal.valueOf(Long.MAX_VALUE - 1);

  /** The decimal places in a word. */
  private final int scale;

  /** Has the values that have no word. */
  private final NumberVector exact;

  private boolean exactIsOpen;

  NumberCells(ContractField field, Conversion conversion) {
    super(field, conversion, field.type == FieldType.INTEGER ? Type.Kind.BIGINT : Type.Kind.NUMBER);
    scale = field.type == FieldType.INTEGER ? 0 : Numbers.COMMON_SCALE;
    exact = (NumberVector) (scale == 0 ? newVector(Type.Kind.NUMBER) : vector);
  }

  @Override
  public void open(Batch next, Column slices) {
    super.open(next, slices);
    exactIsOpen = scale != 0;
  }

  @Override
  boolean fitsUnusual(int row) {
    if (super.fitsUnusual(row)) {
      return true;
    }
    if (scale != 0) {
      return named(row) != null;
    }
    if (!exactIsOpen) {
      exact.open(batch, column, 0);
      exactIsOpen = true;
    }
    return exact.settle(row)
        && !exact.isNull(row)
        && exact.value(row).stripTrailingZeros().scale() <= 0;
  }

  @Override
  Order compare(int row, OrderedCells bound) {
    BigDecimal value = value(row);
    BigDecimal limit = ((NumberCells) bound).value(0);
    return value == null || limit == null ? Order.NONE : Order.of(value.compareTo(limit));
  }

  @Override
  long wordBeyond(int direction, boolean orAt) {
    BigDecimal value = value(0);
    if (value == null) {
      return direction * Long.MAX_VALUE;
    }
    BigDecimal digits = value.movePointRight(scale);
    BigDecimal word =
        digits
            .min(FAR)
            .max(FAR.negate())
            .setScale(0, direction > 0 ? RoundingMode.FLOOR : RoundingMode.CEILING);
    return word.longValue() + (orAt && word.compareTo(digits) == 0 ? 0 : direction);
  }

  @Override
  void write(int row, Wire.Writer out) {
    long word = vector.getLong(row);
    if (word != ParsedVector.UNUSUAL) {
      out.number(word);
      return;
    }
    BigDecimal value = value(row);
    BigDecimal digits = value == null ? null : value.movePointRight(scale).stripTrailingZeros();
    if (digits != null
        && digits.scale() <= 0
        && digits.abs().compareTo(BigDecimal.valueOf(Long.MAX_VALUE)) <= 0) {
      out.number(digits.longValue());
    } else {
      out.number(ParsedVector.UNUSUAL).text(String.valueOf(digits));
    }
  }

  /** The value of a row that fits; null for NaN. */
  private @Nullable BigDecimal value(int row) {
    long word = vector.getLong(row);
    if (word != ParsedVector.UNUSUAL) {
      return BigDecimal.valueOf(word, scale);
    }
    if (!vector.isNull(row) && scale == 0) {
      return BigDecimal.valueOf(Long.MIN_VALUE);
    }
    Double named = exact.isNull(row) ? requireNonNull(named(row)) : null;
    return named == null
        ? exact.value(row)
        : named.isNaN() ? null : named > 0 ? HUGE : HUGE.negate();
  }

  private @Nullable Double named(int row) {
    int from = Bytes.skipSpace(batch.bytes(), column.starts[row], column.ends[row]);
    return Floating.named(
        batch.bytes(), from, Bytes.trimSpace(batch.bytes(), from, column.ends[row]));
  }
}
