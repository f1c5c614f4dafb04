package dev.linewise.spark.internal.value;

import dev.linewise.internal.stats.Numbers;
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

  ExactParser(Numbers numbers, int scale, long least, long most) {
    this.numbers = numbers;
    this.scale = scale;
    this.least = least;
    this.most = most;
    int finer = Numbers.COMMON_SCALE - scale;
    unit = finer < 0 || scale < 0 ? 0 : BigInteger.TEN.pow(finer).longValueExact();
  }

  @Override
  public long parse(byte[] bytes, int from, int to) {
    long common = unit == 0 ? Numbers.UNCOMMON : numbers.parseCommon(bytes, from, to);
    long value =
        common != Numbers.UNCOMMON && common % unit == 0
            ? common / unit
            : parseUncommon(bytes, from, to);
    if (value < least || value > most) {
      throw Misfit.outOfRange();
    }
    return value;
  }

  private long parseUncommon(byte[] bytes, int from, int to) {
    try {
      return decimal(numbers, bytes, from, to, scale).scaleByPowerOfTen(scale).longValueExact();
    } catch (ArithmeticException e) {
      throw Misfit.outOfRange();
    }
  }

  /** The number at exactly this scale, if that takes no rounding. */
  static BigDecimal decimal(Numbers numbers, byte[] bytes, int from, int to, int scale) {
    if (numbers.parse(bytes, from, to) == Numbers.Kind.INVALID) {
      throw new Misfit(numbers::reason);
    }
    try {
      return numbers.value().setScale(scale, RoundingMode.UNNECESSARY);
    } catch (ArithmeticException e) {
      throw new Misfit("would be rounded; choose a type with more decimal places");
    }
  }
}
