package dev.linewise.spark.internal.value;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import ch.randelshofer.fastdoubleparser.JavaFloatParser;
import dev.linewise.internal.number.Numbers;
import java.util.Locale;

/** Reads the nearest double or float. Either is returned as the bits of a double. */
final class FloatingParser implements ValueParser {
  private final Numbers numbers;
  private final boolean single;
  private final char mark;
  private byte[] withPoint = {};

  FloatingParser(Numbers numbers, boolean single, char mark) {
    this.numbers = numbers;
    this.single = single;
    this.mark = mark;
  }

  @Override
  public long parse(byte[] bytes, int from, int to) {
    double common = single ? Double.NaN : numbers.parseCommonDouble(bytes, from, to);
    return Double.doubleToRawLongBits(
        Double.isNaN(common) ? parseUncommon(bytes, from, to) : common);
  }

  private double parseUncommon(byte[] bytes, int from, int to) {
    // These tests keep out what only Java takes for a number, such as 7d and 0x1p3.
    byte last = bytes[to - 1];
    int second = from + (bytes[from] < '0' ? 2 : 1);
    boolean hexadecimal = second < to && (bytes[second] | 0x20) == 'x';
    if (hexadecimal || !((last >= '0' && last <= '9') || last == mark)) {
      return named(new String(bytes, from, to - from, ISO_8859_1));
    }
    double value =
        mark == '.'
            ? nearest(bytes, from, to - from)
            : nearest(withPoint(bytes, from, to), 0, to - from);
    if (Double.isInfinite(value)) {
      throw Misfit.outOfRange();
    }
    return value;
  }

  private double nearest(byte[] bytes, int from, int length) {
    try {
      return single
          ? JavaFloatParser.parseFloat(bytes, from, length)
          : JavaDoubleParser.parseDouble(bytes, from, length);
    } catch (NumberFormatException e) {
      throw new Misfit(numbers::reason);
    }
  }

  private byte[] withPoint(byte[] bytes, int from, int to) {
    if (withPoint.length < to - from) {
      withPoint = new byte[2 * (to - from)];
    }
    for (int at = from; at < to; at++) {
      if (bytes[at] == '.') {
        throw new Misfit(numbers::reason);
      }
      withPoint[at - from] = bytes[at] == mark ? (byte) '.' : bytes[at];
    }
    return withPoint;
  }

  private double named(String word) {
    return switch (word.toLowerCase(Locale.ROOT)) {
      case "nan" -> Double.NaN;
      case "inf", "+inf", "infinity", "+infinity" -> Double.POSITIVE_INFINITY;
      case "-inf", "-infinity" -> Double.NEGATIVE_INFINITY;
      default -> throw new Misfit(numbers::reason);
    };
  }
}
