package dev.linewise.internal.op.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.column.number.NumberNotation;
import dev.linewise.internal.column.number.Numbers;
import java.util.regex.Pattern;

/** Tells the text that a spreadsheet would run as a formula. */
final class Formulas {
  private static final boolean[] MAY_START = new boolean[256];

  /** What stands beside a number's digits and makes it an amount. */
  private static final Pattern UNITS = Pattern.compile("[\\p{Sc}%]");

  static {
    for (int first = 0; first < MAY_START.length; first++) {
      MAY_START[first] = first <= ' ' || "=@+-".indexOf(first) >= 0;
    }
  }

  private Formulas() {}

  /** Spreadsheets may drop white space before they look at a cell's first character. */
  static boolean isFormula(byte[] bytes, int from, int to) {
    if (!MAY_START[bytes[from] & 0xff]) {
      return false;
    }
    int at = from;
    while (at < to && (bytes[at] & 0xff) <= ' ') {
      at++;
    }
    if (at == to) {
      return false;
    }
    byte first = bytes[at];
    return first == '='
        || first == '@'
        || ((first == '+' || first == '-') && !isNumber(bytes, at, to));
  }

  /** Whether a text that starts with a sign is a number or an amount, in any notation. */
  private static boolean isNumber(byte[] bytes, int from, int to) {
    int end = skipDigits(bytes, from + 1, to);
    if (end > from + 1 && end < to && (bytes[end] == '.' || bytes[end] == ',')) {
      end = skipDigits(bytes, end + 1, to);
    }
    if (end == to) {
      return end > from + 1;
    }
    byte[] number =
        UNITS
            .matcher(Bytes.string(bytes, from, to))
            .replaceFirst("")
            .replace('\u00a0', ' ')
            .strip()
            .getBytes(UTF_8);
    return new Numbers(NumberNotation.PLAIN).shownBy(Bytes.padded(number), 0, number.length)
        != null;
  }

  private static int skipDigits(byte[] bytes, int from, int to) {
    int at = from;
    while (at < to && Bytes.isDigit(bytes[at])) {
      at++;
    }
    return at;
  }
}
