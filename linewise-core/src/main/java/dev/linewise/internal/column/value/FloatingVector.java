package dev.linewise.internal.column.value;

import dev.linewise.internal.column.number.Floating;
import dev.linewise.internal.column.number.Numbers;
import dev.linewise.internal.problem.Problem;
import java.math.BigDecimal;
import java.math.MathContext;

/** The nearest doubles or floats, and those that have names, such as NaN. */
public final class FloatingVector extends NumericVector {
  private final boolean single;

  FloatingVector(Schema.Field field, Conversion conversion) {
    super(field, conversion);
    single = field.type().kind() == Type.Kind.FLOAT;
  }

  public double getDouble(int entry) {
    return Double.longBitsToDouble(words[entry]);
  }

  @Override
  boolean parseUsual(byte[] bytes, int[] starts, int[] ends, int count) {
    long[] values = words;
    parseAtCommonScale(bytes, starts, ends, count);
    boolean all = true;
    for (int i = 0; i < count; i++) {
      double value = Numbers.commonToDouble(values[i]);
      value = value == 0 && bytes[starts[i]] == '-' ? -0.0 : value;
      boolean known = !Double.isNaN(value) && (!single || Floating.roundsAlike(value));
      values[i] = known ? Double.doubleToRawLongBits(single ? (float) value : value) : UNUSUAL;
      all &= values[i] != UNUSUAL;
    }
    return all;
  }

  @Override
  long parse(int entry, byte[] bytes, int from, int to) {
    Double named = bytes[to - 1] > '9' ? Floating.named(bytes, from, to) : null;
    return named != null ? Double.doubleToRawLongBits(named) : super.parse(entry, bytes, from, to);
  }

  @Override
  long wordOf(int entry, boolean small) {
    double value =
        single ? Floating.nearestFloat(numbers, small) : Floating.nearestDouble(numbers, small);
    if (Double.isInfinite(value)) {
      return outOfRange(entry);
    }
    String advice = conversion.policy().adviceOnLoss();
    if (advice != null && !keepsDigits(value)) {
      return unfit(entry, Problem.Rule.RANGE, "would be rounded", advice);
    }
    return Double.doubleToRawLongBits(
        value == 0 && numbers.spelling().startsWith("-") ? -0.0 : value);
  }

  /** Whether a double gives back the digits of the number that was read last. */
  private boolean keepsDigits(double value) {
    BigDecimal written = numbers.value().stripTrailingZeros();
    return (written.precision() <= Floating.SURE_DIGITS && Math.abs(value) >= Double.MIN_NORMAL)
        || new BigDecimal(value).round(new MathContext(written.precision())).compareTo(written)
            == 0;
  }
}
