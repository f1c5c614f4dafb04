package dev.linewise.internal.format.jsonl;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.linewise.internal.bytes.Words;
import dev.linewise.internal.format.Batch;

/** The text between a string's quotes, kept in bytes. */
final class JsonStrings {
  private static final String ESCAPES = "\"\\/bfnrt";
  private static final String ESCAPED = "\"\\/\b\f\n\r\t";

  /** The bytes in an escape of four hex digits. */
  private static final int NUMBERED = 6;

  private JsonStrings() {}

  /** Where a text ends; -1 if it is malformed. */
  static int closingQuote(byte[] bytes, int start, int to) {
    int at = Words.indexOfControlOr(bytes, start, to, '"', '\\');
    while (bytes[at] != '"') {
      int length = at < to && bytes[at] == '\\' ? escapeLength(bytes, at) : 0;
      if (length == 0) {
        return -1;
      }
      at = Words.indexOfControlOr(bytes, at + length, to, '"', '\\');
    }
    return at < to ? at : -1;
  }

  /** Appends a well-formed text to the batch without its escapes, and returns where it starts. */
  static int unescape(Batch batch, int from, int to) {
    int start = batch.free();
    byte[] bytes = batch.reserve(to - from);
    int out = start;
    for (int at = from; at < to; ) {
      if (bytes[at] != '\\') {
        bytes[out++] = bytes[at++];
      } else if (bytes[at + 1] != 'u') {
        bytes[out++] = (byte) ESCAPED.charAt(ESCAPES.indexOf(bytes[at + 1]));
        at += 2;
      } else {
        int point = codePoint(bytes, at);
        for (byte part : Character.toString(point).getBytes(UTF_8)) {
          bytes[out++] = part;
        }
        at += NUMBERED * Character.charCount(point);
      }
    }
    batch.appended(out);
    return start;
  }

  /** 0 if this backslash starts no escape. */
  private static int escapeLength(byte[] bytes, int at) {
    return ESCAPES.indexOf(bytes[at + 1]) >= 0 ? 2 : numbered(bytes, at) >= 0 ? NUMBERED : 0;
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

  /** The value of the escape of four hex digits that starts here; -1 if none does. */
  private static int numbered(byte[] bytes, int at) {
    int value = bytes[at] == '\\' && bytes[at + 1] == 'u' ? 0 : -1;
    for (int digit = at + 2; value >= 0 && digit < at + NUMBERED; digit++) {
      value = value << 4 | Character.digit(bytes[digit], 16);
    }
    return value;
  }
}
