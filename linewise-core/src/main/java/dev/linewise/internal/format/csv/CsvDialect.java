package dev.linewise.internal.format.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.linewise.Option;
import dev.linewise.ReadOptions;
import dev.linewise.internal.bytes.ByteFinder;
import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.bytes.Wire;
import dev.linewise.internal.column.Frames;
import dev.linewise.internal.format.Delimiters;
import dev.linewise.internal.format.LineRules;
import java.util.Arrays;

/** The special bytes of one table, and where they put the cells of a scanned row. */
final class CsvDialect {
  /** In place of a quote or an escape that is turned off. It equals no byte. */
  static final int NONE = 256;

  final LineRules lines;

  /** As the {@code delimiter} option spells it; empty for a table of one column. */
  final String delimiterText;

  final byte[] delimiter;
  final boolean whitespace;

  /** Whether spaces around cells are layout, as in a file whose header is {@code a, b, c}. */
  final boolean spaced;

  final int quote;
  final int escape;
  final boolean looseQuotes;

  /** Whether the escape works outside quotes, as in a database dump. */
  final boolean dump;

  /** Whether blanks around a quoted cell make its row bad, and a row of empty cells is a record. */
  final boolean verbatim;

  /** Writers of tsv, ours too, leave a cell unquoted that has blanks before its first quote. */
  final boolean tsv;

  CsvDialect(ReadOptions options, boolean tsv, String delimiterText, boolean spaced) {
    this.tsv = tsv;
    this.delimiterText = delimiterText;
    this.spaced = spaced;
    lines = LineRules.of(options, true);
    whitespace = delimiterText.equals(Delimiters.WHITESPACE);
    delimiter = (whitespace ? " " : delimiterText).getBytes(UTF_8);
    quote = character(options, Option.QUOTE);
    int given = character(options, Option.ESCAPE);
    escape = given == quote ? NONE : given;
    looseQuotes = options.isTrue(Option.LOOSE_QUOTES);
    dump = quote == NONE && escape != NONE;
    verbatim = options.isTrue(Option.VERBATIM);
  }

  static int character(ReadOptions options, Option option) {
    String value = options.text(option);
    return value == null || value.equals("none") ? NONE : value.charAt(0);
  }

  static int cellCount(Frames frames, int row) {
    return CellIndex.of(frames).count(row);
  }

  static int cellEnd(Frames frames, int row, int cell) {
    return CellIndex.of(frames).end(row, cell);
  }

  /** Where a cell starts, with its quote if it has one. */
  int cellStart(byte[] bytes, Frames frames, int row, int cell) {
    int start = cell == 0 ? frames.starts[row] : cellEnd(frames, row, cell - 1) + delimiter.length;
    return whitespace || spaced
        ? Bytes.skipBlanks(bytes, start, cellEnd(frames, row, cell))
        : start;
  }

  /** Passes the blanks before a cell, where they are no part of it. */
  int skipLayout(byte[] bytes, int from, int limit) {
    return whitespace || spaced ? Bytes.skipBlanks(bytes, from, limit) : from;
  }

  /** The delimiter's first byte; {@link #NONE} in a table of one column. */
  int delimiterStart() {
    return delimiter.length == 0 ? NONE : delimiter[0];
  }

  /** A finder of every byte that may end a cell or a row, or may quote or escape. */
  ByteFinder newFinder() {
    int[] values = new int[4];
    int count = 0;
    for (int value : new int[] {delimiterStart(), whitespace ? '\t' : NONE, quote, escape}) {
      if (value != NONE) {
        values[count++] = value;
      }
    }
    return new ByteFinder(Arrays.copyOf(values, count));
  }

  boolean isDelimiter(byte[] bytes, int at, int limit) {
    return whitespace
        ? Bytes.isBlank(bytes[at])
        : delimiter.length > 0 && Bytes.startsWith(bytes, at, limit, delimiter);
  }

  /** Whether the quote at {@code at} opens the cell that starts at {@code cell}. */
  boolean opensCell(byte[] bytes, int cell, int at) {
    return at == cell || (!tsv && Bytes.trimBlanks(bytes, cell, at) == cell);
  }

  /** Whether the byte at {@code at}, inside quotes, makes the next one text. */
  boolean escapesNext(byte[] bytes, int at) {
    return bytes[at + 1] == quote
        ? bytes[at] == quote || bytes[at] == escape
        : bytes[at] == escape && bytes[at + 1] == escape;
  }

  void write(Wire.Writer out) {
    out.text(delimiterText)
        .flag(spaced)
        .number(quote)
        .number(escape)
        .flag(looseQuotes)
        .flag(verbatim);
  }
}
