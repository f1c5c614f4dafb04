package dev.linewise.internal.op.write;

import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.bytes.Copies;
import dev.linewise.internal.bytes.RawText;
import dev.linewise.internal.bytes.Words;

/** Writes one text value, a slice of a padded array, in each encoding. */
final class CellEncoder {
  /** The bytes below this include tab, LF and CR. */
  private static final long LINE_CONTROLS = Words.pattern('\r' + 1);

  private static final long NOTHING = 0;
  private static final long CONTROLS = Words.pattern(' ');
  private static final long COMMA = Words.pattern(',');
  private static final long QUOTE = Words.pattern('"');
  private static final long BACKSLASH = Words.pattern('\\');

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
    if (encoding.isCsv()) {
      int stop = Copies.copyUntil(bytes, from, to, target, at, LINE_CONTROLS, COMMA, QUOTE);
      return stop < to || from == to || isGuarded(encoding, bytes, from, to) ? -1 : end;
    }
    Copies.copy(bytes, from, to, target, at);
    return end;
  }

  static void writeSpecial(Encoding encoding, byte[] bytes, int from, int to, OutBuffer out) {
    if (encoding == Encoding.JSONL) {
      json(bytes, from, to, out);
    } else {
      quoted(bytes, from, to, isGuarded(encoding, bytes, from, to), out);
    }
  }

  /**
   * Writes a JSON number, boolean, array or object as it is, but on one line.
   *
   * @param nonFinite whether it may hold NaN and the infinities. They become strings, as JSON has
   *     no such numbers
   */
  static void writeJson(byte[] bytes, int from, int to, boolean nonFinite, OutBuffer out) {
    int done = from;
    for (int at = from; nonFinite && at < to; at++) {
      if (bytes[at] == '"') {
        for (at++; bytes[at] != '"'; at++) {
          at += bytes[at] == '\\' ? 1 : 0;
        }
      } else if (bytes[at] == 'N' || bytes[at] == 'I') {
        int word = at > from && bytes[at - 1] == '-' ? at - 1 : at;
        onOneLine(bytes, done, word, out);
        done = at + (bytes[at] == 'N' ? "NaN" : "Infinity").length();
        json(bytes, word, done, out);
        at = done - 1;
      }
    }
    onOneLine(bytes, done, to, out);
  }

  /** No JSON string holds a line end, so each is only layout. */
  private static void onOneLine(byte[] bytes, int from, int to, OutBuffer out) {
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
      out.guardedCells++;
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

  private static boolean isGuarded(Encoding encoding, byte[] bytes, int from, int to) {
    return encoding == Encoding.CSV && Formulas.isFormula(bytes, from, to);
  }
}
