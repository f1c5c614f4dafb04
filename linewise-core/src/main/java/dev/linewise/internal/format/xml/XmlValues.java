package dev.linewise.internal.format.xml;

import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.bytes.Words;
import dev.linewise.internal.format.Batch;
import dev.linewise.internal.format.Column;
import dev.linewise.internal.format.parse.PlainValues;

/**
 * In XML, plain values are texts and attribute values whose only references are to characters and
 * to XML's five entities. A text may hold CDATA sections.
 */
final class XmlValues implements PlainValues {
  /** The first byte of U+FFFE and U+FFFF, which XML forbids, and of many that it allows. */
  private static final byte HIGH_LEAD = (byte) 0xef;

  private static final int LONGEST_REFERENCE = "&#x0000;".length();

  /**
   * The opener is an attribute's quote, or the {@code >} before a text, which may not end a ]]>.
   */
  @Override
  public int end(byte[] bytes, int start, int to, byte opener) {
    int at = Words.indexOfControlOr(bytes, start, to, '<', '&', HIGH_LEAD, opener);
    while (at < to
        && (opener == '>' ? bytes[at] != '<' || bytes[at + 1] == '!' : bytes[at] != opener)) {
      at = pass(bytes, at, to, opener == '>');
      if (at < 0) {
        break;
      }
      at = Words.indexOfControlOr(bytes, at, to, '<', '&', HIGH_LEAD, opener);
    }
    return at;
  }

  /** A parser changes references, CDATA and CRs, and in an attribute tabs and LFs too. */
  @Override
  public boolean store(Batch batch, int start, int end, Column column, int record) {
    byte[] bytes = batch.bytes();
    column.set(record, start, end);
    int at = Words.indexOfControlOr(bytes, start, end, '&', '<');
    while (at < end && bytes[start - 1] == '>' && (bytes[at] == '\n' || bytes[at] == '\t')) {
      at = Words.indexOfControlOr(bytes, at + 1, end, '&', '<');
    }
    return at == end;
  }

  /** The place after what starts with this special byte; -1 unless it is surely well formed. */
  private static int pass(byte[] bytes, int at, int to, boolean inText) {
    return switch (bytes[at]) {
      case '&' -> afterReference(bytes, at, to);
      case '<' -> inText ? afterCdata(bytes, at, to) : -1;
      case '>' -> bytes[at - 1] == ']' ? -1 : at + 1;
      default -> isAllowed(bytes, at) ? at + 1 : -1;
    };
  }

  /** Of a control character or a {@link #HIGH_LEAD}. */
  private static boolean isAllowed(byte[] bytes, int at) {
    return bytes[at] == HIGH_LEAD ? bytes[at + 1] != (byte) 0xbf : Bytes.isSpace(bytes[at]);
  }

  private static int afterReference(byte[] bytes, int at, int to) {
    int limit = Math.min(to, at + LONGEST_REFERENCE);
    int end = Words.indexOf(bytes, at, limit, ';');
    boolean known =
        bytes[at + 1] == '#'
            ? isUsualCharacter(bytes, at + 2, end)
            : Entities.isPredefined(bytes, at + 1, end);
    return known && end < limit ? end + 1 : -1;
  }

  private static boolean isUsualCharacter(byte[] bytes, int from, int to) {
    int radix = bytes[from] == 'x' ? 16 : 10;
    int code = 0;
    for (int at = radix == 16 ? from + 1 : from; at < to; at++) {
      int digit = Character.digit(bytes[at], radix);
      if (digit < 0) {
        return false;
      }
      code = code * radix + digit;
    }
    return code < ' ' ? Bytes.isSpace((byte) code) : code < Character.MIN_SURROGATE;
  }

  private static int afterCdata(byte[] bytes, int start, int to) {
    int end = Markup.isCdata(bytes, start, to) ? Markup.end(bytes, start, to) : -1;
    for (int at = start; at < end; at++) {
      at = Words.indexOfControlOr(bytes, at, end, HIGH_LEAD, HIGH_LEAD);
      if (at < end && !isAllowed(bytes, at)) {
        return -1;
      }
    }
    return end;
  }
}
