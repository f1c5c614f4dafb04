package dev.linewise.internal.bytes;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/** Small questions about a slice {@code [from, to)} of UTF-8 bytes. */
public final class Bytes {
  private Bytes() {}

  public static String string(byte[] bytes, int from, int to) {
    return new String(bytes, from, to - from, UTF_8);
  }

  /** A copy with {@link Words#PADDING} after it, which the searches of this package need. */
  public static byte[] padded(byte[] bytes) {
    return Arrays.copyOf(bytes, bytes.length + Words.PADDING);
  }

  public static boolean startsWith(byte[] bytes, int from, int to, byte[] prefix) {
    return to - from >= prefix.length
        && Arrays.equals(bytes, from, from + prefix.length, prefix, 0, prefix.length);
  }

  /** Where {@code needle} first is whole in a slice of a padded array; {@code to} if nowhere. */
  public static int indexOf(byte[] bytes, int from, int to, byte[] needle) {
    int at = Words.indexOf(bytes, from, to, needle[0]);
    while (needle.length > 1 && at < to && !startsWith(bytes, at, to, needle)) {
      at = Words.indexOf(bytes, at + 1, to, needle[0]);
    }
    return at;
  }

  public static boolean isDigit(byte value) {
    return value >= '0' && value <= '9';
  }

  /** Whether a slice has nothing but digits and these characters. */
  public static boolean holdsOnlyDigitsAnd(String others, byte[] bytes, int from, int to) {
    int at = from;
    while (at < to && (isDigit(bytes[at]) || others.indexOf(bytes[at]) >= 0)) {
      at++;
    }
    return at == to;
  }

  /** Whether this is a space or a tab. */
  public static boolean isBlank(byte value) {
    return value == ' ' || value == '\t';
  }

  /** The first place that holds no space or tab; {@code to} if there is none. */
  public static int skipBlanks(byte[] bytes, int from, int to) {
    int at = from;
    while (at < to && isBlank(bytes[at])) {
      at++;
    }
    return at;
  }

  /** The slice's end, without the spaces and tabs before it. */
  public static int trimBlanks(byte[] bytes, int from, int to) {
    int end = to;
    while (end > from && isBlank(bytes[end - 1])) {
      end--;
    }
    return end;
  }

  /** Whether this is white space to JSON and XML: a blank, an LF or a CR. */
  public static boolean isSpace(byte value) {
    return value == ' ' || value == '\n' || value == '\t' || value == '\r';
  }

  /** The first place that holds no white space; {@code to} if there is none. */
  public static int skipSpace(byte[] bytes, int from, int to) {
    int at = from;
    while (at < to && isSpace(bytes[at])) {
      at++;
    }
    return at;
  }

  /** The slice's end, without the white space before it. */
  public static int trimSpace(byte[] bytes, int from, int to) {
    int end = to;
    while (end > from && isSpace(bytes[end - 1])) {
      end--;
    }
    return end;
  }

  /** Writes a character as UTF-8, and returns the place after it. */
  public static int putCodePoint(int point, byte[] target, int at) {
    int more = point < 0x80 ? 0 : point < 0x800 ? 1 : point < 0x10000 ? 2 : 3;
    target[at] = (byte) (more == 0 ? point : (0xff80 >> more) | (point >> (6 * more)));
    for (int i = 1; i <= more; i++) {
      target[at + i] = (byte) (0x80 | ((point >> (6 * (more - i))) & 0x3f));
    }
    return at + more + 1;
  }

  /** Whether two slices of a padded array, of this length, hold the same bytes. */
  public static boolean areSame(byte[] bytes, int from, int otherFrom, int length) {
    if (length > 16) {
      return Arrays.equals(bytes, from, from + length, bytes, otherFrom, otherFrom + length);
    }
    long first = Words.get(bytes, from) ^ Words.get(bytes, otherFrom);
    long second = Words.get(bytes, from + 8) ^ Words.get(bytes, otherFrom + 8);
    return (Words.prefix(first, length) | Words.secondPrefix(second, length)) == 0;
  }
}
