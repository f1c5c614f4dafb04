package dev.linewise.internal.column.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.linewise.ReadOptions;
import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.bytes.Digits;
import dev.linewise.internal.bytes.Literal;
import dev.linewise.internal.bytes.Words;
import dev.linewise.internal.column.MissingValues;
import dev.linewise.internal.column.number.Numbers;
import dev.linewise.internal.column.time.TimeParser;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/**
 * Turns the texts of one column into values. It is cheap to make, and one thread uses it at a time.
 *
 * <p>Each method takes a slice of a padded array that is not empty and has no space around it, and
 * throws {@link ConversionException} if that is no value of the type.
 */
public final class Converter {

  public static final long NOT_PLAIN = Long.MIN_VALUE;

  private final Numbers numbers;
  private final ReadOptions options;
  private final ZoneId zone;
  private final Typing typing;
  private final boolean exact;
  private @Nullable TimeParser times;

  /** Whether the digits of the number last parsed fit a long. */
  private boolean small;

  /**
   * @param numbers the column's own, which knows its decimal mark
   * @param zone that of timestamps that name none
   */
  public Converter(Numbers numbers, ReadOptions options, ZoneId zone, Typing typing) {
    this.numbers = numbers;
    this.options = options;
    this.zone = zone;
    this.typing = typing;
    exact = typing.isExact();
  }

  public Typing typing() {
    return typing;
  }

  MissingValues missing() {
    return new MissingValues(options);
  }

  /**
   * The 64 bits that hold a value of any flat type but a string or a wide decimal: an integer, a
   * decimal without its mark, a time since 1970, 0 or 1, or the bits of a double.
   */
  public long toWord(Type type, byte[] bytes, int from, int to) {
    return switch (type.kind()) {
      case BIGINT -> toLong(bytes, from, to);
      case INT -> within(Integer.MAX_VALUE, bytes, from, to);
      case SMALLINT -> within(Short.MAX_VALUE, bytes, from, to);
      case TINYINT -> within(Byte.MAX_VALUE, bytes, from, to);
      case DECIMAL -> toUnscaled(type, bytes, from, to);
      case DOUBLE -> Double.doubleToRawLongBits(toFloating(false, bytes, from, to));
      case FLOAT -> Double.doubleToRawLongBits(toFloating(true, bytes, from, to));
      case BOOLEAN -> toBoolean(bytes, from, to) ? 1 : 0;
      case DATE -> times().epochDay(bytes, from, to);
      case TIMESTAMP -> times().epochMicros(bytes, from, to);
      case TIMESTAMP_NTZ -> times().localMicros(bytes, from, to);
      case STRING, STRUCT, ARRAY, MAP -> throw new IllegalArgumentException(type.toString());
    };
  }

  /** A whole number. It is never rounded, and never wraps. */
  public long toLong(byte[] bytes, int from, int to) {
    long plain = plainInteger(bytes, from, to);
    return plain != NOT_PLAIN ? plain : toUncommonLong(bytes, from, to);
  }

  /** The nearest double, which is finite. */
  public double toDouble(byte[] bytes, int from, int to) {
    double common = numbers.parseCommonDouble(bytes, from, to);
    return Double.isNaN(common) ? nearest(false, bytes, from, to) : common;
  }

  /** A number exactly, with the digits it was written with. */
  public BigDecimal toDecimal(byte[] bytes, int from, int to) {
    return new BigDecimal(spelling(bytes, from, to));
  }

  /** A number as Java writes one. */
  public String spelling(byte[] bytes, int from, int to) {
    parse(bytes, from, to);
    return numbers.spelling();
  }

  /** A number at the scale of a decimal type. */
  BigDecimal toDecimal(Type type, byte[] bytes, int from, int to) {
    parse(bytes, from, to);
    BigDecimal value = atScale(type.scale(), bytes, from, to);
    if (value.precision() > type.precision()) {
      throw outOfRange(bytes, from, to);
    }
    return value;
  }

  public boolean toBoolean(byte[] bytes, int from, int to) {
    int truth = truth(bytes, from, to);
    if (truth >= 0) {
      return truth == 1;
    }
    if (exact && to - from == 1 && (bytes[from] | 1) == '1') {
      return bytes[from] == '1';
    }
    String words = exact ? "none of true, false, 1 and 0" : "neither true nor false";
    throw ConversionException.of(
        bytes, from, to, "is " + words + "; correct it, or read the column as STRING");
  }

  /** Reads dates and timestamps, as {@code date-format} and {@code timestamp-format} say. */
  public TimeParser times() {
    if (times == null) {
      times = new TimeParser(options, zone, typing);
    }
    return times;
  }

  /** 1 for {@code true} and 0 for {@code false}, in any letter case; else -1. */
  public static int truth(byte[] bytes, int from, int to) {
    if (to - from == Truths.TRUE.length() && Truths.TRUE.starts(bytes, from, to)) {
      return 1;
    }
    return to - from == Truths.FALSE.length() && Truths.FALSE.starts(bytes, from, to) ? 0 : -1;
  }

  /** Apart, so that reading numbers does not load them. */
  private static final class Truths {
    static final Literal TRUE = new Literal("true".getBytes(UTF_8), true);
    static final Literal FALSE = new Literal("false".getBytes(UTF_8), true);
  }

  /** A minus sign and up to 16 digits, which mean the same under any decimal mark. */
  public static long plainInteger(byte[] bytes, int from, int to) {
    int negative = Words.startsWith(bytes[from], '-');
    int start = from + negative;
    int length = to - start;
    long value = -1;
    if (length >= 1 && length <= 8) {
      value = Digits.parseIfDigits(Words.get(bytes, start), length);
    } else if (length > 8 && length <= 16) {
      long high = Digits.parseIfDigits(Words.get(bytes, start), length - 8);
      long low = Digits.parseIfDigits(Words.get(bytes, to - 8), 8);
      value = (high | low) < 0 ? -1 : high * Numbers.powerOfTen(8) + low;
    }
    return value < 0 ? NOT_PLAIN : (value ^ -negative) + negative;
  }

  private long toUncommonLong(byte[] bytes, int from, int to) {
    parse(bytes, from, to);
    if (!exact && !holdsOnly("+-", bytes, from, to)) {
      throw ConversionException.ofNumber(
          bytes, from, to, "is not written as an integer; choose DOUBLE or DECIMAL");
    }
    return unscaledAt(0, bytes, from, to);
  }

  private long within(long most, byte[] bytes, int from, int to) {
    long value = toLong(bytes, from, to);
    if (value > most || value < -most - 1) {
      throw outOfRange(bytes, from, to);
    }
    return value;
  }

  private long toUnscaled(Type type, byte[] bytes, int from, int to) {
    int finer = Numbers.COMMON_SCALE - type.scale();
    long common = numbers.parseCommon(bytes, from, to);
    long unit = finer >= 0 && finer <= Numbers.LONG_DIGITS ? Numbers.powerOfTen(finer) : 0;
    // An estimate that is then checked costs a fraction of an integer division.
    long value = unit == 0 ? 0 : (long) Math.rint((double) common / (double) unit);
    if (common == Numbers.UNCOMMON || value * unit != common) {
      parse(bytes, from, to);
      value = unscaledAt(type.scale(), bytes, from, to);
    }
    if (value >= Numbers.powerOfTen(type.precision())
        || value <= -Numbers.powerOfTen(type.precision())) {
      throw outOfRange(bytes, from, to);
    }
    return value;
  }

  /** The digits of the number last parsed, at this scale. */
  private long unscaledAt(int scale, byte[] bytes, int from, int to) {
    int finer = numbers.scale() - scale;
    if (small && finer >= 0 && finer <= Numbers.LONG_DIGITS) {
      long value = numbers.unscaled() / Numbers.powerOfTen(finer);
      if (value * Numbers.powerOfTen(finer) == numbers.unscaled()) {
        return value;
      }
    }
    try {
      return atScale(scale, bytes, from, to).scaleByPowerOfTen(scale).longValueExact();
    } catch (ArithmeticException e) {
      throw outOfRange(bytes, from, to);
    }
  }

  private BigDecimal atScale(int scale, byte[] bytes, int from, int to) {
    try {
      return numbers
          .value()
          .setScale(scale, exact ? RoundingMode.UNNECESSARY : RoundingMode.HALF_UP);
    } catch (ArithmeticException e) {
      throw ConversionException.ofNumber(
          bytes, from, to, "would be rounded; choose a type with more decimal places");
    }
  }

  /** A number, or one of the names of the doubles that are none. */
  private double toFloating(boolean single, byte[] bytes, int from, int to) {
    Double named = bytes[to - 1] > '9' ? Floating.named(bytes, from, to) : null;
    // Spark's names for them are options, but NaN is always one.
    if (named != null && (typing.trims() || Bytes.string(bytes, from, to).equals("NaN"))) {
      return named;
    }
    return single ? nearest(true, bytes, from, to) : toDouble(bytes, from, to);
  }

  private double nearest(boolean single, byte[] bytes, int from, int to) {
    parse(bytes, from, to);
    if (!exact && !holdsOnly("+-.eE", bytes, from, to)) {
      throw ConversionException.ofNumber(
          bytes, from, to, "has its digits in groups; choose DECIMAL");
    }
    double value =
        single ? Floating.nearestFloat(numbers, small) : Floating.nearestDouble(numbers, small);
    if (Double.isInfinite(value)) {
      throw outOfRange(bytes, from, to);
    }
    return value == 0 && bytes[from] == '-' ? -0.0 : value;
  }

  private void parse(byte[] bytes, int from, int to) {
    Numbers.Kind kind = numbers.parse(bytes, from, to);
    small = kind == Numbers.Kind.SMALL;
    if (!small && kind != Numbers.Kind.LARGE) {
      throw new ConversionException(
          numbers.reason(Bytes.string(bytes, from, to)),
          numbers.isAmbiguous()
              ? ConversionException.Cause.AMBIGUOUS
              : ConversionException.Cause.OTHER_KIND);
    }
    if (!exact && !holdsOnly("+-.,eE", bytes, from, to)) {
      throw ConversionException.ofNumber(
          bytes, from, to, "is no plain number; read the column as STRING");
    }
  }

  /** Whether a slice has nothing but digits and these characters. */
  public static boolean holdsOnly(String others, byte[] bytes, int from, int to) {
    for (int at = from; at < to; at++) {
      if ((bytes[at] < '0' || bytes[at] > '9') && others.indexOf(bytes[at]) < 0) {
        return false;
      }
    }
    return true;
  }

  private static ConversionException outOfRange(byte[] bytes, int from, int to) {
    return ConversionException.ofNumber(bytes, from, to, "is out of range; choose a wider type");
  }
}
