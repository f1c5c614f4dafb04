package dev.linewise.internal.column.value;

import dev.linewise.internal.bytes.Digits;
import dev.linewise.internal.column.number.Numbers;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;

/** Whole numbers. None is ever rounded, and none wraps. */
final class IntegerVector extends NumericVector {
  private final long most;

  IntegerVector(Schema.Field field, Conversion conversion) {
    super(field, conversion);
    most =
        switch (field.type().kind()) {
          case TINYINT -> Byte.MAX_VALUE;
          case SMALLINT -> Short.MAX_VALUE;
          case INT -> Integer.MAX_VALUE;
          default -> Long.MAX_VALUE;
        };
  }

  @Override
  boolean parseUsual(byte[] bytes, int[] starts, int[] ends, int count) {
    long[] values = words;
    if (most >= Integer.MAX_VALUE && Digits.parseWhole(bytes, starts, ends, 0, count, 1, values)) {
      return true;
    }
    boolean all = true;
    for (int i = 0; i < count; i++) {
      long value = starts[i] == ends[i] ? UNUSUAL : Numbers.plainInteger(bytes, starts[i], ends[i]);
      values[i] = value > most || value < -most ? UNUSUAL : value;
      all &= values[i] != UNUSUAL;
    }
    return all;
  }

  @Override
  boolean takeNumbers(long[] positions, int count) {
    System.arraycopy(positions, 0, words, 0, count);
    return most == Long.MAX_VALUE;
  }

  @Override
  long wordOf(int entry, boolean small) {
    BigDecimal value = atScale(entry, 0, RoundingMode.UNNECESSARY);
    if (value == null) {
      return UNUSUAL;
    }
    BigInteger whole = value.unscaledValue();
    boolean fits =
        whole.bitLength() < Long.SIZE
            && whole.longValue() <= most
            && whole.longValue() >= -most - 1;
    return fits ? whole.longValue() : outOfRange(entry);
  }
}
