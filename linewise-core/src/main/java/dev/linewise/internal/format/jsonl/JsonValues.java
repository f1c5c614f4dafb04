package dev.linewise.internal.format.jsonl;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.linewise.internal.bytes.Digits;
import dev.linewise.internal.bytes.Literal;
import dev.linewise.internal.bytes.Words;
import dev.linewise.internal.format.Batch;
import dev.linewise.internal.format.Column;
import dev.linewise.internal.format.parse.PlainValues;

/** In JSON, plain values are strings, numbers, true, false and null, and the text of a key. */
final class JsonValues implements PlainValues {
  private static final Literal TRUE = new Literal("true".getBytes(UTF_8), false);
  private static final Literal FALSE = new Literal("false".getBytes(UTF_8), false);
  private static final Literal NULL = new Literal("null".getBytes(UTF_8), false);

  @Override
  public int end(byte[] bytes, int start, int to, byte opener) {
    byte first = bytes[start];
    if (opener == '"') {
      return JsonStrings.closingQuote(bytes, start, to);
    } else if (first == '"') {
      int close = JsonStrings.closingQuote(bytes, start + 1, to);
      return close < 0 ? -1 : close + 1;
    } else if (first <= '9') {
      return numberEnd(bytes, start);
    }
    Literal word = first == 'n' ? NULL : first == 't' ? TRUE : FALSE;
    return word.starts(bytes, start, to) ? start + word.length() : -1;
  }

  @Override
  public boolean store(Batch batch, int start, int end, Column column, int record) {
    byte[] bytes = batch.bytes();
    if (bytes[start] == 'n') {
      column.setMissing(record);
    } else if (bytes[start] != '"') {
      column.set(record, start, end);
    } else if (Words.indexOf(bytes, start, end, '\\') == end) {
      column.set(record, start + 1, end - 1);
    } else {
      column.set(record, JsonStrings.unescape(batch, start + 1, end - 1), batch.free());
    }
    return true;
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
