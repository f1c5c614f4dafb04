package dev.linewise.internal.format.json;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.bytes.Copies;
import dev.linewise.internal.bytes.Digits;
import dev.linewise.internal.bytes.Words;

/** The text between a string's quotes, kept in bytes. */
public final class JsonStrings {
  /** The bytes in an escape of four hex digits. */
  private static final int NUMBERED = 6;

  /** For each byte after a backslash: what the two stand for; 0 if that is not one character. */
  private static final byte[] ESCAPED = new byte[256];

  static {
    for (int i = 0; i < 8; i++) {
      ESCAPED["\"\\/bfnrt".charAt(i)] = (byte) "\"\\/\b\f\n\r\t".charAt(i);
    }
  }

  private JsonStrings() {}

  /** 0 if this backslash starts no escape. */
  static int escapeLength(byte[] bytes, int at) {
    return ESCAPED[bytes[at + 1] & 0xff] != 0 ? 2 : numbered(bytes, at) >= 0 ? NUMBERED : 0;
  }

  /** Whether each backslash in a text starts an escape. */
  static boolean hasSoundEscapes(byte[] bytes, int from, int to) {
    for (int at = from; (at = Words.indexOf(bytes, at, to, '\\')) < to; ) {
      int length = escapeLength(bytes, at);
      if (length == 0) {
        return false;
      }
      at += length;
    }
    return true;
  }

  /** What a well-formed text stands for. */
  static String string(byte[] bytes, int from, int to) {
    if (Words.indexOf(bytes, from, to, '\\') == to) {
      return Bytes.string(bytes, from, to);
    }
    byte[] text = new byte[to - from + Words.PADDING];
    return Bytes.string(text, 0, unescape(bytes, from, to, text, 0));
  }

  /**
   * Copies a well-formed text to a padded target without its escapes, and returns its end there.
   */
  static int unescape(byte[] bytes, int from, int to, byte[] target, int targetFrom) {
    long backslash = Words.pattern('\\');
    int out = targetFrom;
    for (int at = from; at < to; ) {
      int escape = Copies.copyUntil(bytes, at, to, target, out, 0, backslash, backslash);
      out += escape - at;
      if (escape == to) {
        break;
      } else if (bytes[escape + 1] != 'u') {
        target[out++] = ESCAPED[bytes[escape + 1]];
        at = escape + 2;
      } else {
        int point = codePoint(bytes, escape);
        out = Bytes.putCodePoint(point, target, out);
        at = escape + NUMBERED * Character.charCount(point);
      }
    }
    return out;
  }

  /** An escape can name half a surrogate pair, which UTF-8 cannot hold. */
  private static int codePoint(byte[] bytes, int at) {
    char first = (char) numbered(bytes, at);
    if (!Character.isSurrogate(first)) {
      return first;
    }
    char second = (char) numbered(bytes, at + NUMBERED);
    return Character.isSurrogatePair(first, second) ? Character.toCodePoint(first, second) : 0xfffd;
  }

  /** The value of the escape of four hex digits that starts here; negative if none does. */
  private static int numbered(byte[] bytes, int at) {
    if (bytes[at] != '\\' || bytes[at + 1] != 'u') {
      return -1;
    }
    return Digits.hex(bytes[at + 2]) << 12
        | Digits.hex(bytes[at + 3]) << 8
        | Digits.hex(bytes[at + 4]) << 4
        | Digits.hex(bytes[at + 5]);
  }

  /** A text as a JSON string. */
  public static String quoted(String text) {
    return '"' + new String(JsonStringEncoder.getInstance().quoteAsString(text)) + '"';
  }
}
