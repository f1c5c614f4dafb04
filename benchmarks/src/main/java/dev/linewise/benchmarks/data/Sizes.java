package dev.linewise.benchmarks.data;

import java.util.Locale;

/** Byte counts as people write them: {@code 512}, {@code 64k}, {@code 128m}, {@code 1g}. */
public final class Sizes {
  private static final String UNITS = "kmg";

  private Sizes() {}

  public static long parse(String size) {
    String text = size.toLowerCase(Locale.ROOT);
    if (!text.matches("[1-9][0-9]{0,8}[kmg]?")) {
      throw new IllegalArgumentException("write a size as bytes, or end it in k, m or g");
    }
    int unit = UNITS.indexOf(text.charAt(text.length() - 1)) + 1;
    return Long.parseLong(unit == 0 ? text : text.substring(0, text.length() - 1)) << (10 * unit);
  }

  public static String format(long bytes) {
    int unit = Math.min(Long.numberOfTrailingZeros(bytes) / 10, UNITS.length());
    return (bytes >> (10 * unit)) + (unit == 0 ? "" : UNITS.substring(unit - 1, unit));
  }
}
