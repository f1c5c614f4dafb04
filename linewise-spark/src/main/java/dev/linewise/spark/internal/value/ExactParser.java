package dev.linewise.spark.internal.value;

import dev.linewise.internal.number.Numbers;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;

/** Reads integers, and decimals as their unscaled value. It never rounds and never wraps. */
final class ExactParser implements ValueParser {
  private final Numbers numbers;
  private final int scale;
  private final long least;
  private final long most;

  /** One in the last place, at the common scale; 0 if that scale is too coarse. */
  private final long unit;

  private final double perUnit;

  ExactParser(Numbers numbers, int scale, long least, long most) {
    this.numbers = numbers;
    this.scale = scale;
    this.least = least;
    this.most = most;
    int finer = Numbers.COMMON_SCALE - scale;
    unit = finer < 0 || scale < 0 ? 0 : BigInteger.TEN.pow(finer).longValueExact();
    perUnit = unit == 0 ? 0 : 1.0 / (double) unit;
  }

  @Override
  public long parse(byte[] bytes, int from, int to) {
    long common = numbers.parseCommon(bytes, from, to);
    // An estimate that is then checked costs a fraction of a division.
    long value = (long) Math.rint((double) common * perUnit);
    if (common == Numbers.UNCOMMON || value * unit != common) {
      value = parseUncommon(bytes, from, to);
    }
    if (value < least || value > most) {
      throw Misfit.outOfRange();
    }
    return value;
  }

  private long parseUncommon(byte[] bytes, int from, int to) {
    Numbers.Kind kind = numbers.parse(bytes, from, to);
    if (kind == Numbers.Kind.SMALL && numbers.scale() == scale) {
      return numbers.unscaled();
    }
    boolean atCommonScale = kind == Numbers.Kind.SMALL && numbers.scale() == Numbers.COMMON_SCALE;
    if (atCommonScale && unit != 0 && numbers.unscaled() % unit == 0) {
      return numbers.unscaled() / unit;
    }
    try {
      return decimal(numbers, kind, scale).scaleByPowerOfTen(scale).longValueExact();
    } catch (ArithmeticException e) {
      throw Misfit.outOfRange();
    }
  }

  /** The number last parsed at exactly this scale, if that takes no rounding. */
  static BigDecimal decimal(Numbers numbers, Numbers.Kind kind, int scale) {
    if (kind == Numbers.Kind.INVALID) {
      throw new Misfit(numbers::reason);
    }
    try {
      return numbers.value().setScale(scale, RoundingMode.UNNECESSARY);
    } catch (ArithmeticException e) {
      throw new Misfit("would be rounded; choose a type with more decimal places");
    }
  }
}
