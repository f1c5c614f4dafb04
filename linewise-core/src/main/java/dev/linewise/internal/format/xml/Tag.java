package dev.linewise.internal.format.xml;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.bytes.Literal;

/** The name of an element or attribute, and how names look in a tag. */
public final class Tag {
  private static final int LOWER_CASE = 0x20;

  private final Literal name;
  private final int length;

  /** With {@code anyCase}, the letters A to Z match in either case. */
  public Tag(String name, boolean anyCase) {
    this.name = new Literal(name.getBytes(UTF_8), anyCase);
    length = this.name.length();
  }

  /**
   * The end of the name that starts at {@code from}; {@code from} itself if no name starts there.
   */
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
    if (!name.starts(bytes, at, limit)) {
      return false;
    }
    return endsName(bytes[at + length]);
  }

  /** The end of a name that a scanner has found, whatever bytes it holds. */
  public static int endOfFound(byte[] bytes, int from) {
    int at = from;
    while (!endsName(bytes[at])) {
      at++;
    }
    return at;
  }

  /** Whether a tag's name is over at this byte. A NUL stands for the end of the data. */
  public static boolean endsName(byte next) {
    return next == '>' || Bytes.isSpace(next) || next == '/' || next == 0;
  }

  /** The place after this name's end tag, if its {@code <} is at {@code at}; else -1. */
  public int afterEndTag(byte[] bytes, int at, int limit) {
    if (bytes[at + 1] != '/' || !isAt(bytes, at + 2, limit)) {
      return -1;
    }
    int close = Bytes.skipSpace(bytes, at + 2 + length, limit);
    return close < limit && bytes[close] == '>' ? close + 1 : -1;
  }
}
