package dev.linewise.internal.format.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.linewise.Option;
import dev.linewise.ReadOptions;
import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.bytes.Words;
import dev.linewise.internal.format.Delimiters;
import dev.linewise.internal.format.Frames;

/**
 * The special bytes of one file, and where its cells are. A row's cuts are the ends of its cells.
 */
final class CsvRules {
  /** Equals no byte. */
  static final int NONE = 256;

  final byte[] delimiter;
  final boolean whitespace;

  /** Whether spaces around cells are layout, as in a file whose first row is {@code a, b, c}. */
  final boolean spaced;

  final int quote;
  final int escape;

  CsvRules(CsvSyntax syntax) {
    String text = syntax.delimiter;
    whitespace = text.equals(Delimiters.WHITESPACE);
    spaced = text.endsWith(" ") && !syntax.options().isSet(Option.DELIMITER);
    delimiter = (whitespace ? " " : spaced ? text.strip() : text).getBytes(UTF_8);
    quote = character(syntax.options(), Option.QUOTE);
    int escape = character(syntax.options(), Option.ESCAPE);
    this.escape = escape == quote ? NONE : escape;
  }

  static int character(ReadOptions options, Option option) {
    String value = options.text(option);
    return value == null || value.equals("none") ? NONE : value.charAt(0);
  }

  static int cellCount(Frames frames, int row) {
    return frames.firstCuts[row + 1] - frames.firstCuts[row];
  }

  /** Where a cell starts, with its quote if it has one. */
  int cellStart(byte[] bytes, Frames frames, int row, int cell) {
    int start = cell == 0 ? frames.starts[row] : cellEnd(frames, row, cell - 1) + delimiter.length;
    return whitespace || spaced ? Bytes.skipBlanks(bytes, start, frames.ends[row]) : start;
  }

  static int cellEnd(Frames frames, int row, int cell) {
    return frames.cuts[frames.firstCuts[row] + cell];
  }

  boolean isDelimiter(byte[] bytes, int at, int limit) {
    return whitespace
        ? Bytes.isBlank(bytes[at])
        : delimiter.length > 0 && Bytes.startsWith(bytes, at, limit, delimiter);
  }

  boolean isEmpty(byte[] bytes, int start, int end) {
    return end == start || (bytes[start] == quote && end - start == 2);
  }

  /** Whether what is between a cell's quotes may differ from its value. */
  boolean hasEscapes(byte[] bytes, int start, int end) {
    return Words.indexOf(bytes, start, end, quote) < end
        || (escape != NONE && Words.indexOf(bytes, start, end, escape) < end);
  }

  /** Whether a row's cells are all empty, from this one on. */
  boolean emptyFrom(byte[] bytes, Frames frames, int row, int firstCell) {
    for (int cell = firstCell; cell < cellCount(frames, row); cell++) {
      int start = cellStart(bytes, frames, row, cell);
      if (!isEmpty(bytes, start, cellEnd(frames, row, cell))) {
        return false;
      }
    }
    return true;
  }

  /** Whether the byte at {@code at}, inside quotes, makes the next one text. */
  boolean escapesNext(byte[] bytes, int at) {
    return bytes[at + 1] == quote
        ? bytes[at] == quote || bytes[at] == escape
        : bytes[at] == escape && bytes[at + 1] == escape;
  }

  /**
   * Copies what is between a cell's quotes without its escapes, and returns where the copy ends.
   */
  int unescape(byte[] bytes, int start, int end, byte[] target, int targetStart) {
    int out = targetStart;
    for (int at = start; at < end; at++) {
      if (escapesNext(bytes, at)) {
        at++;
      }
      target[out++] = bytes[at];
    }
    return out;
  }
}
