package dev.linewise.internal.op.stats;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.linewise.internal.bytes.Wire;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;

/** The exact statistics of some numbers. With a count of 0 the rest means nothing. */
record Summary(long count, BigDecimal sum, BigDecimal min, BigDecimal max) {
  static final Summary NONE = new Summary(0, BigDecimal.ZERO, BigDecimal.ZERO, BigDecimal.ZERO);

  /** Whole numbers of up to this many bits are doubles. */
  private static final int EXACT_BITS = 53;

  static Summary of(BigDecimal value) {
    return new Summary(1, value, value, value);
  }

  Summary plus(Summary other) {
    if (count == 0 || other.count == 0) {
      return count == 0 ? other : this;
    }
    return new Summary(
        count + other.count, sum.add(other.sum), min.min(other.min), max.max(other.max));
  }

  /** The double nearest the exact mean; its first 17 digits where no normal double is near. */
  String mean() {
    BigDecimal divisor = BigDecimal.valueOf(count);
    int scale = Math.max(0, sum.scale());
    BigInteger numerator = sum.movePointRight(scale).toBigInteger();
    BigInteger denominator = divisor.movePointRight(scale).toBigInteger();
    double mean =
        numerator.bitLength() <= EXACT_BITS && denominator.bitLength() <= EXACT_BITS
            ? (double) numerator.longValue() / denominator.longValue()
            : nearest(numerator, denominator);
    return Double.isFinite(mean) && Math.abs(mean) >= Double.MIN_NORMAL
        ? shortest(mean)
        : show(sum.divide(divisor, new MathContext(17)));
  }

  /** Divides to more bits than a double has, and keeps in the last whether any more were left. */
  private static double nearest(BigInteger numerator, BigInteger denominator) {
    int shift = 60 + denominator.bitLength() - numerator.abs().bitLength();
    BigInteger[] division =
        numerator
            .abs()
            .shiftLeft(Math.max(0, shift))
            .divideAndRemainder(denominator.shiftLeft(Math.max(0, -shift)));
    long bits = division[0].longValue() | division[1].signum();
    return numerator.signum() * Math.scalb((double) bits, -shift);
  }

  /** Java 17 prints some doubles with needless digits, so that results would differ by JDK. */
  private static String shortest(double value) {
    String digits = NumberOutput.toString(value, true);
    return digits.contains("E") || digits.endsWith("0") ? show(new BigDecimal(digits)) : digits;
  }

  /** A number without an exponent or needless zeros. */
  static String show(BigDecimal number) {
    BigDecimal shortest = number.scale() > 0 ? number.stripTrailingZeros() : number;
    // Where both are plain, toString is much the quicker.
    boolean plain = shortest.scale() >= 0 && shortest.scale() <= 6;
    return plain ? shortest.toString() : shortest.toPlainString();
  }

  void write(Wire.Writer out) {
    out.number(count).text(sum.toString()).text(min.toString()).text(max.toString());
  }

  static Summary read(Wire.Reader in) {
    return new Summary(
        in.number(),
        new BigDecimal(in.text()),
        new BigDecimal(in.text()),
        new BigDecimal(in.text()));
  }
}
