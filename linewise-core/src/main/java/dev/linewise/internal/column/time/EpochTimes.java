package dev.linewise.internal.column.time;

import dev.linewise.internal.column.number.NumberNotation;
import dev.linewise.internal.column.number.Numbers;
import java.math.BigDecimal;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** Reads seconds or milliseconds since 1970, perhaps with a fraction, as times in UTC. */
public final class EpochTimes implements TimeReader {
  static final String SECONDS = "epoch-seconds";
  static final String MILLIS = "epoch-millis";

  private static final int NANOS = 1_000_000_000;

  private final Numbers numbers = new Numbers(NumberNotation.PLAIN);
  private final int perSecond;

  private EpochTimes(int perSecond) {
    this.perSecond = perSecond;
  }

  /** The reader that a value of {@code timestamp-format} names; null if that is a pattern. */
  public static @Nullable EpochTimes named(String format) {
    return format.equals(SECONDS)
        ? new EpochTimes(1)
        : format.equals(MILLIS) ? new EpochTimes(1000) : null;
  }

  @Override
  public boolean read(byte[] bytes, int from, int to, Reading out) {
    long whole = Numbers.plainInteger(bytes, from, to);
    if (whole != Numbers.UNCOMMON) {
      return out.setInstant(
          Math.floorDiv(whole, perSecond), Math.floorMod(whole, perSecond) * (NANOS / perSecond));
    }
    if (numbers.parse(bytes, from, to) == Numbers.Outcome.INVALID) {
      return false;
    }
    BigDecimal exact = numbers.value().movePointLeft(perSecond == 1 ? 0 : 3);
    BigDecimal seconds = exact.setScale(0, RoundingMode.FLOOR);
    return seconds.precision() <= Numbers.LONG_DIGITS
        && out.setInstant(
            seconds.longValue(), exact.subtract(seconds).movePointRight(9).intValue());
  }
}
