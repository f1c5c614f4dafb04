package dev.linewise.internal.column.number;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.bytes.Words;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites a number such as {@code 1.299,99} or {@code 12 000} with a decimal point and no groups.
 */
final class DigitGroups {
  /** A space, and a no-break, a narrow and a thin one, which nobody can tell from it. */
  private static final byte[][] SPACES = {
    {' '}, "\u00a0".getBytes(UTF_8), "\u202f".getBytes(UTF_8), "\u2009".getBytes(UTF_8)
  };

  private static final byte[][] APOSTROPHES = {{'\''}, "\u2019".getBytes(UTF_8)};

  static final byte[] MINUS = "\u2212".getBytes(UTF_8);
  private static final byte[] POINT = {'.'};
  private static final byte[] COMMA = {','};

  /** The rewritten number, padded. */
  byte[] text = new byte[Words.PADDING];

  /** Whether all groups but the last may instead have two digits. */
  private final boolean indian;

  /** The marks between groups that a contract allows; null without one. */
  private final byte @Nullable [][] declared;

  DigitGroups(NumberOptions options) {
    indian = options.indianGroups();
    String group = options.group();
    declared =
        group == null ? null : group.equals(" ") ? SPACES : new byte[][] {group.getBytes(UTF_8)};
  }

  /**
   * Returns the length of the rewritten number, or -1 if its groups have other sizes. What follows
   * the whole digits is not checked.
   */
  int rewrite(byte[] bytes, int from, int to, byte mark) {
    if (text.length < to - from + Words.PADDING) {
      text = new byte[to - from + Words.PADDING];
    }
    int length = 0;
    int at = from;
    if (Bytes.startsWith(bytes, at, to, MINUS)) {
      text[length++] = '-';
      at += MINUS.length;
    } else if (bytes[at] == '-' || bytes[at] == '+') {
      text[length++] = bytes[at++];
    }
    int first = at;
    for (; at < to && Bytes.isDigit(bytes[at]); at++) {
      text[length++] = bytes[at];
    }
    byte[] separator = separatorAt(bytes, at, to, mark);
    if (separator.length > 0 && (at == first || at - first > 3 || bytes[first] == '0')) {
      return -1;
    }
    boolean inThrees = true;
    boolean inTwos = indian && at - first <= 2;
    while (separator.length > 0 && Bytes.startsWith(bytes, at, to, separator)) {
      at += separator.length;
      int group = at;
      for (; at < to && Bytes.isDigit(bytes[at]); at++) {
        text[length++] = bytes[at];
      }
      inThrees &= at - group == 3;
      inTwos &= at - group == (Bytes.startsWith(bytes, at, to, separator) ? 2 : 3);
      if (!inThrees && !inTwos) {
        return -1;
      }
    }
    for (; at < to; at++) {
      // A point that is not the mark must not pass for one.
      text[length++] = bytes[at] == mark ? (byte) '.' : bytes[at] == '.' ? (byte) ',' : bytes[at];
    }
    return length;
  }

  /** The separator of groups that starts here; empty if none does. */
  private byte[] separatorAt(byte[] bytes, int at, int to, byte mark) {
    if (declared != null) {
      return firstAt(bytes, at, to, declared);
    }
    byte[] otherMark = mark == '.' ? COMMA : POINT;
    if (Bytes.startsWith(bytes, at, to, otherMark)) {
      return otherMark;
    }
    byte[] space = firstAt(bytes, at, to, SPACES);
    return space.length > 0 ? space : firstAt(bytes, at, to, APOSTROPHES);
  }

  private static byte[] firstAt(byte[] bytes, int at, int to, byte[][] separators) {
    for (byte[] separator : separators) {
      if (Bytes.startsWith(bytes, at, to, separator)) {
        return separator;
      }
    }
    return new byte[0];
  }
}
