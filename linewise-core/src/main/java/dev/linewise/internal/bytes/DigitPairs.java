package dev.linewise.internal.bytes;

/**
 * Reads eight bytes that have digits and marks in fixed places, such as {@code 23:59:59}.
 *
 * @param layout the eight bytes, with a zero for each digit
 * @param limits for each byte, what lifts it above 127 once it differs from the layout by too much
 */
public record DigitPairs(long layout, long limits) {
  /** In this text of eight ASCII characters, each zero stands for any digit. */
  public static DigitPairs like(String text) {
    long layout = 0;
    long limits = 0;
    for (int i = Long.BYTES - 1; i >= 0; i--) {
      layout = layout << 8 | text.charAt(i);
      limits = limits << 8 | (text.charAt(i) == '0' ? 127 - 9 : 127);
    }
    return new DigitPairs(layout, limits);
  }

  /** Something for {@link #at}; negative if the word does not fit the layout. */
  public long parse(long word) {
    long digits = word ^ layout;
    return (((digits + limits) | digits) & Words.HIGH_BITS) != 0
        ? -1
        : 10 * digits + (digits >>> 8);
  }

  /** The number of the two digits that start at this index. */
  public static int at(long parsed, int index) {
    return (int) (parsed >>> (8 * index)) & 0xff;
  }
}
