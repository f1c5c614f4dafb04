package dev.linewise.internal.column.value;

import dev.linewise.internal.column.number.Numbers;
import java.math.BigDecimal;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Decimals of a given precision and scale. The word of one that fits a long is its digits. */
public final class DecimalVector extends NumericVector {
  private BigDecimal[] wide = {};

  DecimalVector(Schema.Field field, Conversion conversion) {
    super(field, conversion);
  }

  /** The value of an entry that is not null, if it has too many digits for its word; else null. */
  public @Nullable BigDecimal wide(int entry) {
    return words[entry] == UNUSUAL ? wide[entry] : null;
  }

  @Override
  boolean parseUsual(byte[] bytes, int[] starts, int[] ends, int count) {
    int finer = Numbers.COMMON_SCALE - type().scale();
    long[] values = words;
    if (finer < 0 || finer > Numbers.LONG_DIGITS) {
      Arrays.fill(values, 0, count, UNUSUAL);
      return false;
    }
    long unit = Numbers.powerOfTen(finer);
    long bound = Numbers.powerOfTen(Math.min(type().precision(), Numbers.LONG_DIGITS));
    boolean all = parseAtCommonScale(bytes, starts, ends, count);
    for (int i = 0; i < count; i++) {
      // An estimate that is then checked costs a fraction of an integer division.
      long digits = (long) Math.rint((double) values[i] / (double) unit);
      boolean fits =
          values[i] != UNUSUAL && digits * unit == values[i] && digits < bound && digits > -bound;
      values[i] = fits ? digits : UNUSUAL;
      all &= fits;
    }
    return all;
  }

  @Override
  long wordOf(int entry, boolean small) {
    BigDecimal value = atScale(entry, type().scale(), conversion.policy().rounding());
    if (value == null || value.precision() > type().precision()) {
      return value == null ? UNUSUAL : outOfRange(entry);
    }
    if (value.precision() <= Numbers.LONG_DIGITS) {
      return value.unscaledValue().longValue();
    }
    wide = wide.length < words.length ? new BigDecimal[words.length] : wide;
    wide[entry] = value;
    return UNUSUAL;
  }
}
