package dev.linewise.internal.bytes;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/** Small questions about a slice {@code [from, to)} of UTF-8 bytes. */
public final class Bytes {
  private Bytes() {}

  public static String string(byte[] bytes, int from, int to) {
    return new String(bytes, from, to - from, UTF_8);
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
}
