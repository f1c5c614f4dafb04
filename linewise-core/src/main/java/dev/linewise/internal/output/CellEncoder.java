package dev.linewise.internal.output;

import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.bytes.Copies;
import dev.linewise.internal.bytes.RawText;
import dev.linewise.internal.bytes.Words;
import dev.linewise.internal.format.Kind;

/** Writes one text value, a slice of a padded array, in each encoding. */
final class CellEncoder {
  /** The bytes below this include tab, LF and CR. */
  private static final long LINE_CONTROLS = Words.pattern('\r' + 1);

  private static final long NOTHING = 0;
  private static final long CONTROLS = Words.pattern(' ');
  private static final long COMMA = Words.pattern(',');
  private static final long QUOTE = Words.pattern('"');
  private static final long BACKSLASH = Words.pattern('\\');

  private static final boolean[] MAY_START_FORMULA = new boolean[256];

  static {
    for (int first = 0; first < MAY_START_FORMULA.length; first++) {
      MAY_START_FORMULA[first] = first <= ' ' || "=@+-".indexOf(first) >= 0;
    }
  }

  private CellEncoder() {}

  static void write(Encoding encoding, String text, OutBuffer out) {
    byte[] bytes = RawText.encode(text);
    write(encoding, Bytes.padded(bytes), 0, bytes.length, out);
  }

  static void write(Encoding encoding, byte[] bytes, int from, int to, OutBuffer out) {
    int end = writePlain(encoding, bytes, from, to, out.reserve(to - from), out.size);
    if (end >= 0) {
      out.size = end;
    } else {
      writeSpecial(encoding, bytes, from, to, out);
    }
  }

  /**
   * Writes a value that needs no escapes into a target with room for it and 32 bytes more, and
   * returns where it ends; -1 for a value that takes {@link #writeSpecial}.
   */
  static int writePlain(Encoding encoding, byte[] bytes, int from, int to, byte[] target, int at) {
    int end = at + (to - from);
    if (encoding == Encoding.TSV) {
      // A quote inside a cell is text, so only one at its start calls for quoting.
      boolean controls = Copies.copyFindingBelow(bytes, from, to, target, at, LINE_CONTROLS);
      return controls || from == to || bytes[from] == '"' ? -1 : end;
    }
    if (encoding == Encoding.JSONL) {
      target[at] = '"';
      int stop = Copies.copyUntil(bytes, from, to, target, at + 1, CONTROLS, QUOTE, BACKSLASH);
      target[end + 1] = '"';
      return stop < to ? -1 : end + 2;
    }
    if (encoding == Encoding.CSV) {
      int stop = Copies.copyUntil(bytes, from, to, target, at, LINE_CONTROLS, COMMA, QUOTE);
      return stop < to || from == to || isFormula(bytes, from, to) ? -1 : end;
    }
    Copies.copy(bytes, from, to, target, at);
    return end;
  }

  static void writeSpecial(Encoding encoding, byte[] bytes, int from, int to, OutBuffer out) {
    if (encoding == Encoding.JSONL) {
      json(bytes, from, to, out);
    } else {
      quoted(bytes, from, to, encoding == Encoding.CSV && isFormula(bytes, from, to), out);
    }
  }

  /**
   * Writes a JSON number, boolean, array or object as it is, but on one line. NaN and the
   * infinities become strings, as JSON has no such numbers.
   */
  static void writeJson(Kind kind, byte[] bytes, int from, int to, OutBuffer out) {
    if (kind == Kind.NUMBER && bytes[to - 1] > '9') {
      json(bytes, from, to, out);
      return;
    }
    // No JSON string holds a line end, so each is only layout.
    for (int at = from; at < to; at = Bytes.skipSpace(bytes, at, to)) {
      int stop = Words.indexOf(bytes, at, to, '\n', '\r');
      out.addPadded(bytes, at, stop);
      at = stop;
    }
  }

  static void quoted(byte[] bytes, int from, int to, boolean guarded, OutBuffer out) {
    out.add('"');
    if (guarded) {
      out.add('\'');
    }
    for (int at = from; at < to; ) {
      int quote =
          Copies.copyUntil(bytes, at, to, out.reserve(to - at), out.size, NOTHING, QUOTE, QUOTE);
      out.size += quote - at;
      if (quote < to) {
        out.add('"');
        out.add('"');
      }
      at = quote + 1;
    }
    out.add('"');
  }

  private static void json(byte[] bytes, int from, int to, OutBuffer out) {
    out.add('"');
    for (int at = from; at < to; ) {
      int stop =
          Copies.copyUntil(
              bytes, at, to, out.reserve(to - at), out.size, CONTROLS, QUOTE, BACKSLASH);
      out.size += stop - at;
      if (stop < to) {
        escape(bytes[stop], out);
      }
      at = stop + 1;
    }
    out.add('"');
  }

  private static void escape(byte value, OutBuffer out) {
    int named = "\"\\\n\t\r".indexOf(value);
    out.add('\\');
    if (named >= 0) {
      out.add("\"\\ntr".charAt(named));
    } else {
      out.add('u');
      for (int shift = 12; shift >= 0; shift -= 4) {
        out.add(Character.forDigit((value >> shift) & 15, 16));
      }
    }
  }

  /** Spreadsheets may drop white space before they look at a cell's first character. */
  private static boolean isFormula(byte[] bytes, int from, int to) {
    if (!MAY_START_FORMULA[bytes[from] & 0xff]) {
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
        || ((first == '+' || first == '-')
            && !isUnsigned(bytes, at + 1, Bytes.trimBlanks(bytes, at, to)));
  }

  /** Whether this has the shape of a number, with either decimal mark and of any length. */
  private static boolean isUnsigned(byte[] bytes, int from, int to) {
    int at = skipDigits(bytes, from, to);
    int digits = at - from;
    if (at < to && (bytes[at] == '.' || bytes[at] == ',')) {
      at = skipDigits(bytes, at + 1, to);
      digits = at - from - 1;
    }
    if (at + 1 < to && (bytes[at] | 0x20) == 'e') {
      int exponent = at + (bytes[at + 1] == '+' || bytes[at + 1] == '-' ? 2 : 1);
      at = exponent < to ? skipDigits(bytes, exponent, to) : at;
    }
    return digits > 0 && at == to;
  }

  private static int skipDigits(byte[] bytes, int from, int to) {
    int at = from;
    while (at < to && bytes[at] >= '0' && bytes[at] <= '9') {
      at++;
    }
    return at;
  }
}
