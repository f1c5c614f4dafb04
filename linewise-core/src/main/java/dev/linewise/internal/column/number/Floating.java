package dev.linewise.internal.column.number;

import com.fasterxml.jackson.core.io.NumberInput;
import dev.linewise.internal.bytes.Bytes;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Rounds the number that {@link Numbers} last parsed to the nearest double or float. It is {@code
 * small} if its digits fit a long.
 */
public final class Floating {
  /** A double keeps every number of up to this many significant digits. */
  public static final int SURE_DIGITS = 15;

  /** The most significant digits that it takes to write a double. */
  public static final int MOST_DIGITS = 17;

  /** The powers of ten that a double holds exactly. */
  private static final double[] POWERS = new double[23];

  /** Far more than the relative error of a correction, and far less than 1. */
  private static final double MARGIN = 0x1p-30;

  /** The bits that a double has and a float has not, and their value halfway between two floats. */
  private static final long BELOW_FLOAT = (1L << 29) - 1;

  private static final long HALFWAY = 1L << 28;

  static {
    POWERS[0] = 1;
    for (int i = 1; i < POWERS.length; i++) {
      POWERS[i] = 10 * POWERS[i - 1];
    }
  }

  private Floating() {}

  public static double nearestDouble(Numbers number, boolean small) {
    int scale = number.scale();
    if (small
        && Math.abs(scale) < POWERS.length
        && Math.abs(number.unscaled()) < Numbers.LARGEST_EXACT) {
      // Both operands are exact, so the result is rounded only once.
      return scale < 0 ? number.unscaled() * POWERS[-scale] : number.unscaled() / POWERS[scale];
    }
    if (small && scale >= 0 && scale < POWERS.length) {
      // The quotient of the digits as a double, corrected by what that and the division lost.
      double digits = (double) number.unscaled();
      double quotient = digits / POWERS[scale];
      double lost =
          Math.fma(-quotient, POWERS[scale], digits) + (double) (number.unscaled() - (long) digits);
      double correction = lost / POWERS[scale];
      double rounded = quotient + correction * (1 + MARGIN);
      if (rounded == quotient + correction * (1 - MARGIN)) {
        return rounded;
      }
    }
    return NumberInput.parseDouble(number.value().toString(), true);
  }

  public static float nearestFloat(Numbers number, boolean small) {
    double wide = nearestDouble(number, small);
    return roundsAlike(wide)
        ? (float) wide
        : NumberInput.parseFloat(number.value().toString(), true);
  }

  /**
   * Whether the float nearest a number is that nearest its double. It is, unless the double lies
   * halfway between two.
   */
  public static boolean roundsAlike(double wide) {
    return (Double.doubleToRawLongBits(wide) & BELOW_FLOAT) != HALFWAY
        && (wide == 0 || Math.abs(wide) >= Float.MIN_NORMAL);
  }

  /** What NaN or a name of infinity stands for; null for any other text. */
  public static @Nullable Double named(byte[] bytes, int from, int to) {
    if (to - from > "+infinity".length()) {
      return null;
    }
    return switch (Bytes.string(bytes, from, to).toLowerCase(Locale.ROOT)) {
      case "nan" -> Double.NaN;
      case "inf", "+inf", "infinity", "+infinity" -> Double.POSITIVE_INFINITY;
      case "-inf", "-infinity" -> Double.NEGATIVE_INFINITY;
      default -> null;
    };
  }
}
