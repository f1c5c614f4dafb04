package dev.linewise.internal.column.number;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.bytes.Words;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites a number such as {@code ($12.50)} or {@code 12,50 €} without its unit, and with its sign
 * in front.
 */
final class Affixes {
  /** A space, a no-break space and a narrow one. */
  private static final byte[][] SPACES = {
    {' '}, "\u00a0".getBytes(UTF_8), "\u202f".getBytes(UTF_8)
  };

  private static final byte[] HYPHEN = {'-'};

  /** It may be meant as a minus, so it is never dropped as part of a unit. */
  private static final byte[] EN_DASH = "\u2013".getBytes(UTF_8);

  private static final byte[] PLUS = {'+'};

  /** The rewritten number, padded. */
  byte[] text = {};

  private final byte @Nullable [] unit;
  private final boolean accounting;
  private final boolean anyUnit;

  // What is left of the value.
  private byte[] bytes = {};
  private int from;
  private int to;

  Affixes(NumberOptions options) {
    unit = options.unit() == null ? null : options.unit().getBytes(UTF_8);
    anyUnit = options.anyUnit();
    accounting = options.accounting() || anyUnit;
  }

  /**
   * Returns the length of the rewritten number, or -1 if no number is left. The unit may stand
   * inside the sign or outside it.
   */
  int rewrite(byte[] value, int start, int end) {
    bytes = value;
    from = start;
    to = end;
    boolean hadUnit = dropUnit();
    boolean negative = dropSign();
    if (!hadUnit || anyUnit) {
      dropUnit();
    }
    if (from == to || !(Bytes.isDigit(bytes[from]) || bytes[from] == '.' || bytes[from] == ',')) {
      return -1;
    }
    if (text.length <= to - from + Words.PADDING) {
      text = new byte[to - from + Words.PADDING + 1];
    }
    text[0] = (byte) (negative ? '-' : '+');
    System.arraycopy(bytes, from, text, 1, to - from);
    return to - from + 1;
  }

  private boolean dropUnit() {
    return anyUnit ? dropAnyUnit() : unit != null && (dropFirst(unit) || dropLast(unit));
  }

  /**
   * Drops all that stands outside the digits, signs and brackets. A point after a word, as in
   * {@code Rs. 5}, belongs to it.
   */
  private boolean dropAnyUnit() {
    int length = to - from;
    for (int first = from;
        from < to && !startsNumber(from > first && Character.isLetter(bytes[from - 1])); ) {
      from++;
    }
    while (from < to
        && !Bytes.isDigit(bytes[to - 1])
        && !endsInMinus()
        && !endsWith(DigitGroups.MINUS)
        && !(bytes[to - 1] == ')' && bytes[from] == '(')) {
      to--;
    }
    return to - from < length;
  }

  private boolean startsNumber(boolean afterWord) {
    byte next = bytes[from];
    boolean mark =
        (next == '.' || next == ',')
            && !afterWord
            && from + 1 < to
            && Bytes.isDigit(bytes[from + 1]);
    return mark
        || Bytes.isDigit(next)
        || next == '('
        || next == '+'
        || next == '-'
        || startsWith(DigitGroups.MINUS)
        || startsWith(EN_DASH);
  }

  /** Returns whether the sign was a minus. */
  private boolean dropSign() {
    if (accounting && to - from > 2 && bytes[from] == '(' && bytes[to - 1] == ')') {
      from++;
      to--;
      dropSpaces();
      return true;
    }
    return !dropFirst(PLUS)
        && (dropFirst(HYPHEN)
            || dropFirst(DigitGroups.MINUS)
            || (accounting && endsInMinus() && dropLast(HYPHEN)));
  }

  /** A hyphen after the mark, as in {@code 95.-}, stands for no cents. */
  private boolean endsInMinus() {
    return endsWith(HYPHEN) && to - from > 1 && bytes[to - 2] != '.' && bytes[to - 2] != ',';
  }

  private boolean dropFirst(byte[] affix) {
    if (!startsWith(affix)) {
      return false;
    }
    from += affix.length;
    dropSpaces();
    return true;
  }

  private boolean dropLast(byte[] affix) {
    if (!endsWith(affix)) {
      return false;
    }
    to -= affix.length;
    dropSpaces();
    return true;
  }

  private void dropSpaces() {
    for (byte[] space : SPACES) {
      while (startsWith(space)) {
        from += space.length;
      }
      while (endsWith(space)) {
        to -= space.length;
      }
    }
  }

  private boolean startsWith(byte[] affix) {
    return Bytes.startsWith(bytes, from, to, affix);
  }

  private boolean endsWith(byte[] affix) {
    return to - from >= affix.length && Bytes.startsWith(bytes, to - affix.length, to, affix);
  }
}
