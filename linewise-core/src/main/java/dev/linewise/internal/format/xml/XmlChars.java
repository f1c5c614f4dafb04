package dev.linewise.internal.format.xml;

import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.bytes.Words;
import java.util.Arrays;

/** The characters that XML 1.0 allows, in texts and in names. */
final class XmlChars {
  /** The first byte of U+FFFE and U+FFFF, which XML forbids, and of many that it allows. */
  static final byte HIGH_LEAD = (byte) 0xef;

  /** Beyond ASCII: the first and last of each run of characters that may start a name. */
  private static final int[] NAME_STARTS = {
    0xc0, 0xd6, 0xd8, 0xf6, 0xf8, 0x2ff, 0x370, 0x37d, 0x37f, 0x1fff, 0x200c, 0x200d, 0x2070,
    0x218f, 0x2c00, 0x2fef, 0x3001, 0xd7ff, 0xf900, 0xfdcf, 0xfdf0, 0xfffd, 0x10000, 0xeffff
  };

  /** The first and last code point of each range that may only follow the start of a name. */
  private static final int[] NAME_PARTS = {0xb7, 0xb7, 0x300, 0x36f, 0x203f, 0x2040};

  private XmlChars() {}

  static boolean isAllowed(int point) {
    if (point < ' ') {
      return Bytes.isSpace((byte) point);
    }
    return point < 0xd800
        || (point > 0xdfff && point < 0xfffe)
        || (point > 0xffff && point <= Character.MAX_CODE_POINT);
  }

  /** Whether XML allows the character that starts with a control byte or a {@link #HIGH_LEAD}. */
  static boolean isAllowed(byte[] bytes, int at) {
    return bytes[at] == HIGH_LEAD
        ? bytes[at + 1] != (byte) 0xbf || (bytes[at + 2] | 1) != (byte) 0xbf
        : Bytes.isSpace(bytes[at]);
  }

  /** Where a slice of a padded array first holds a forbidden character; {@code to} if nowhere. */
  static int firstForbidden(byte[] bytes, int from, int to) {
    int at = Words.indexOfControlOr(bytes, from, to, HIGH_LEAD, HIGH_LEAD);
    while (at < to && isAllowed(bytes, at)) {
      at = Words.indexOfControlOr(bytes, at + 1, to, HIGH_LEAD, HIGH_LEAD);
    }
    return at;
  }

  /** Whether a text is a name. Its ASCII characters must have been checked already. */
  static boolean isName(String name) {
    for (int at = 0; at < name.length(); at = name.offsetByCodePoints(at, 1)) {
      int point = name.codePointAt(at);
      if (point >= 0x80 && !isIn(NAME_STARTS, point) && !(at > 0 && isIn(NAME_PARTS, point))) {
        return false;
      }
    }
    return !name.isEmpty();
  }

  private static boolean isIn(int[] runs, int point) {
    int found = Arrays.binarySearch(runs, point);
    return found >= 0 || ~found % 2 == 1;
  }
}
