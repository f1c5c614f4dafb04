package dev.linewise.internal.format.markup;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.linewise.internal.bytes.Words;

/** The name of an element or attribute, ready to be compared with bytes eight at a step. */
public final class Tag {
  private static final int LOWER_CASE = 0x20;

  private final int length;
  private final long[] words;
  private final long[] masks;

  /** With {@code anyCase}, the letters A to Z match in either case. */
  public Tag(String name, boolean anyCase) {
    byte[] bytes = name.getBytes(UTF_8);
    length = bytes.length;
    words = new long[length / 8 + 1];
    masks = new long[words.length];
    for (int i = 0; i < length; i++) {
      int lower = bytes[i] | LOWER_CASE;
      long mask = anyCase && lower >= 'a' && lower <= 'z' ? 0xff ^ LOWER_CASE : 0xff;
      masks[i / 8] |= mask << (8 * (i % 8));
      words[i / 8] |= (bytes[i] & mask) << (8 * (i % 8));
    }
  }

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

  /** The end of the name that starts at {@code from}, which is there if no name does. */
  public static int nameEnd(byte[] bytes, int from, int to) {
    int at = from;
    while (at < to && (startsName(bytes[at]) || (at > from && continuesName(bytes[at])))) {
      at++;
    }
    return at;
  }

  public static boolean startsName(byte value) {
    int lower = value | LOWER_CASE;
    return value < 0 || (lower >= 'a' && lower <= 'z') || value == '_' || value == ':';
  }

  private static boolean continuesName(byte value) {
    return (value >= '0' && value <= '9') || value == '-' || value == '.';
  }

  public int length() {
    return length;
  }

  /** Whether a tag's whole name, starting here, is this one. Looks at {@code bytes[limit]}. */
  public boolean isAt(byte[] bytes, int at, int limit) {
    if (!is(bytes, at, Math.min(at + length, limit))) {
      return false;
    }
    byte next = bytes[at + length];
    return next == '>' || isSpace(next) || next == '/' || next == 0;
  }

  /** Whether a slice of a padded array is this name. */
  public boolean is(byte[] bytes, int from, int to) {
    if (to - from != length || (Words.get(bytes, from) & masks[0]) != words[0]) {
      return false;
    }
    for (int i = 1; i < words.length; i++) {
      if ((Words.get(bytes, from + 8 * i) & masks[i]) != words[i]) {
        return false;
      }
    }
    return true;
  }

  /** The place after this name's end tag, if its {@code <} is at {@code at}; else -1. */
  public int afterEndTag(byte[] bytes, int at, int limit) {
    if (bytes[at + 1] != '/' || !isAt(bytes, at + 2, limit)) {
      return -1;
    }
    int close = skipSpace(bytes, at + 2 + length, limit);
    return close < limit && bytes[close] == '>' ? close + 1 : -1;
  }
}
