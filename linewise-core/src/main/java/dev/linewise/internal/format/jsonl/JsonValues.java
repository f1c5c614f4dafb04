package dev.linewise.internal.format.jsonl;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.linewise.internal.bytes.Digits;
import dev.linewise.internal.bytes.Literal;
import dev.linewise.internal.bytes.Words;
import dev.linewise.internal.format.Column;
import dev.linewise.internal.format.markup.Tag;
import dev.linewise.internal.format.parse.PlainValues;
import java.util.ArrayList;
import java.util.List;

/** In JSON, plain values are numbers, true, false, null, and strings without escapes. */
final class JsonValues implements PlainValues {
  private static final String SEPARATORS = "{}[],: \t\r";
  private static final Literal TRUE = new Literal("true".getBytes(UTF_8), false);
  private static final Literal FALSE = new Literal("false".getBytes(UTF_8), false);
  private static final Literal NULL = new Literal("null".getBytes(UTF_8), false);

  @Override
  public List<Hole> holes(byte[] bytes, int from, int to) {
    List<Hole> holes = new ArrayList<>();
    for (int at = from; at < to; ) {
      int end = tokenEnd(bytes, at, to);
      boolean key = bytes[Tag.skipSpace(bytes, end, to)] == ':';
      if (!key && SEPARATORS.indexOf(bytes[at]) < 0) {
        if (!holes.isEmpty() && holes.get(holes.size() - 1).end() == at) {
          return List.of(); // Filled with digits, the two would pass for one number.
        }
        holes.add(new Hole(at, end));
      }
      at = end;
    }
    return holes;
  }

  @Override
  public int end(byte[] bytes, int start, int to) {
    byte first = bytes[start];
    if (first == '"') {
      int close = Words.indexOfControlOr(bytes, start + 1, to, '"', '\\');
      return close < to && bytes[close] == '"' ? close + 1 : -1;
    } else if (first <= '9') {
      return numberEnd(bytes, start);
    }
    Literal word = first == 'n' ? NULL : first == 't' ? TRUE : FALSE;
    return word.starts(bytes, start, to) ? start + word.length() : -1;
  }

  @Override
  public void store(byte[] bytes, int start, int end, Column column, int record) {
    if (bytes[start] == 'n') {
      column.setMissing(record);
    } else {
      int quotes = bytes[start] == '"' ? 1 : 0;
      column.set(record, start + quotes, end - quotes);
    }
  }

  private static int tokenEnd(byte[] bytes, int start, int to) {
    int at = start + 1;
    if (bytes[start] == '"') {
      while (at < to && bytes[at] != '"') {
        at += bytes[at] == '\\' ? 2 : 1;
      }
      return Math.min(to, at + 1);
    }
    while (at < to && SEPARATORS.indexOf(bytes[start]) < 0 && SEPARATORS.indexOf(bytes[at]) < 0) {
      at++;
    }
    return at;
  }

  private static int numberEnd(byte[] bytes, int start) {
    int at = bytes[start] == '-' ? start + 1 : start;
    at = bytes[at] == '0' ? at + 1 : digitsEnd(bytes, at);
    if (at >= 0 && bytes[at] == '.') {
      at = digitsEnd(bytes, at + 1);
    }
    if (at >= 0 && (bytes[at] | 0x20) == 'e') {
      at = digitsEnd(bytes, at + (bytes[at + 1] == '-' || bytes[at + 1] == '+' ? 2 : 1));
    }
    return at;
  }

  /** -1 if there is no digit. A line's terminator ends the digits. */
  private static int digitsEnd(byte[] bytes, int start) {
    int digits = Digits.leading(Words.get(bytes, start));
    int at = start + digits;
    while (digits == 8) {
      digits = Digits.leading(Words.get(bytes, at));
      at += digits;
    }
    return at == start ? -1 : at;
  }
}
