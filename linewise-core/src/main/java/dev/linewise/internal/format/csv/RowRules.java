package dev.linewise.internal.format.csv;

import dev.linewise.Option;
import dev.linewise.ReadOptions;
import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.bytes.Utf8Bom;
import dev.linewise.internal.bytes.Wire;
import dev.linewise.internal.column.Frames;
import dev.linewise.internal.format.ShortRows;
import java.util.Arrays;

/** Which rows of one table are records, and which of those are bad. */
final class RowRules {
  /** The values of {@code totals}. */
  enum TotalsRowPolicy {
    FAIL,
    SKIP,
    KEEP
  }

  /**
   * What the top of a file showed about its rows.
   *
   * @param columns 0 while they are not known, so that a row may have any number of cells
   * @param widest the most cells that a row may have, if those past the columns are empty
   * @param repeatedHeader the text of a row that is no record; empty if there is no such text
   * @param underline the row of dashes below the header; empty if there is none
   * @param hasLineFeeds whether some rows end in LF, so that a lone CR may be text
   * @param hasLoneCrs whether some rows end in a lone CR
   */
  record Shape(
      int columns,
      int widest,
      byte[] repeatedHeader,
      byte[] underline,
      Author author,
      boolean hasLineFeeds,
      boolean hasLoneCrs) {
    static final Shape UNKNOWN =
        new Shape(0, 0, new byte[0], new byte[0], Author.UNKNOWN, false, false);

    void write(Wire.Writer out) {
      out.number(columns)
          .number(widest)
          .bytes(repeatedHeader)
          .bytes(underline)
          .text(author.name())
          .flag(hasLineFeeds)
          .flag(hasLoneCrs);
    }

    static Shape read(Wire.Reader in) {
      return new Shape(
          in.count(),
          in.count(),
          in.bytes(),
          in.bytes(),
          Author.valueOf(in.text()),
          in.flag(),
          in.flag());
    }
  }

  final Shape shape;
  final int columns;
  final TotalsRowPolicy totals;
  final long maxRecordSize;

  /** Whether a row is bad if its lines each look like a row, as where tsv holds bare quotes. */
  final boolean doubtsSpans;

  private final CsvDialect dialect;
  private final boolean pads;
  private final boolean skipsBlanks;
  private final boolean dropsByteOrderMarks;
  private final byte[] header;
  private final byte[] underline;

  RowRules(CsvDialect dialect, ReadOptions options, Shape shape) {
    this.dialect = dialect;
    this.shape = shape;
    columns = shape.columns;
    header = shape.repeatedHeader;
    underline = shape.underline;
    pads = ShortRows.of(options) == ShortRows.PAD;
    maxRecordSize = options.number(Option.MAX_RECORD_SIZE);
    boolean trusted = shape.author != Author.UNKNOWN || dialect.verbatim;
    dropsByteOrderMarks = !dialect.verbatim && !shape.author.writesHeader();
    skipsBlanks =
        dialect.lines.skipsBlanks()
            && (shape.author != Author.LINEWISE_FOLDER || options.isSet(Option.SKIP_BLANK));
    doubtsSpans = dialect.tsv && !trusted && !options.isSet(Option.QUOTE);
    totals =
        columns == 0 || (trusted && !options.isSet(Option.TOTALS))
            ? TotalsRowPolicy.KEEP
            : options.choice(Option.TOTALS, TotalsRowPolicy.values());
  }

  /**
   * Where the record of the row at this boundary starts: past the byte order mark of a file that
   * was appended.
   */
  int recordStart(byte[] bytes, int boundary, int limit) {
    return dropsByteOrderMarks && bytes[boundary] == Utf8Bom.FIRST_BYTE
        ? Utf8Bom.skip(bytes, boundary, limit)
        : boundary;
  }

  /** Undoes {@link #recordStart}, for a scan that began at {@code from}. */
  int boundary(byte[] bytes, int from, int recordStart) {
    int mark = recordStart - Utf8Bom.LENGTH;
    return mark >= from && recordStart(bytes, mark, recordStart) == recordStart
        ? mark
        : recordStart;
  }

  /**
   * Whether a row may be the header or its underline, by a test that is quick enough for every row.
   */
  boolean mayBeHeader(byte[] bytes, int start, int end) {
    return end > start
        && ((end - start == header.length && bytes[start] == header[0])
            || end - start == underline.length);
  }

  /** Whether a row is blank, the header again, or its underline. */
  boolean isNoRecord(byte[] bytes, Frames frames, int row) {
    int start = frames.starts[row];
    int end = frames.ends[row];
    if (mayBeHeader(bytes, start, end)
        && (Arrays.equals(bytes, start, end, header, 0, header.length)
            || Arrays.equals(bytes, start, end, underline, 0, underline.length))) {
      return true;
    }
    boolean onlyBlanks = Bytes.skipBlanks(bytes, start, end) == end;
    return skipsBlanks
        && (onlyBlanks || (!dialect.verbatim && emptyFrom(bytes, frames, row, 0, false)));
  }

  /** Whether a row has too few cells or too many. */
  boolean hasWrongWidth(byte[] bytes, Frames frames, int row) {
    int cells = CsvDialect.cellCount(frames, row);
    if (cells <= columns || columns == 0) {
      return cells < columns && !pads;
    }
    return (cells > shape.widest && !pads) || !emptyFrom(bytes, frames, row, columns, true);
  }

  /** Whether each line of a row that has several would be a whole row if quotes were text. */
  boolean linesLookLikeRows(byte[] bytes, int start, int end) {
    return columns > 1 && linesHaveCells(bytes, start, end, Integer.MAX_VALUE, shape.widest);
  }

  /**
   * Whether a row's first two lines would each be a row. They may have more cells, as some may be
   * quoted.
   */
  boolean startsWithTwoRows(byte[] bytes, int start, int end) {
    return linesHaveCells(bytes, start, end, 2, Integer.MAX_VALUE);
  }

  private boolean linesHaveCells(byte[] bytes, int start, int end, int lines, int mostCells) {
    int cells = 1;
    int line = start;
    for (int at = start, left = lines; at <= end && left > 0; at++) {
      if (at == end || bytes[at] == '\n' || bytes[at] == '\r') {
        if (at > line && (cells < columns || cells > mostCells)) {
          return false;
        }
        left -= at > line ? 1 : 0;
        cells = 1;
        line = at + 1;
      } else if (dialect.isDelimiter(bytes, at, end)) {
        cells++;
      }
    }
    return true;
  }

  /**
   * Whether a row's cells are all empty, from this one on. With {@code quotesAllowed}, a quoted
   * cell that holds only blanks is empty too.
   */
  boolean emptyFrom(byte[] bytes, Frames frames, int row, int firstCell, boolean quotesAllowed) {
    for (int cell = firstCell; cell < CsvDialect.cellCount(frames, row); cell++) {
      int start = dialect.cellStart(bytes, frames, row, cell);
      int end = CsvDialect.cellEnd(frames, row, cell);
      if (end > start
          && !(quotesAllowed && new Cell(dialect).of(bytes, frames, row, cell).trim().isEmpty())) {
        return false;
      }
    }
    return true;
  }

  void write(Wire.Writer out) {
    shape.write(out.flag(pads).flag(doubtsSpans).text(totals.name()));
  }
}
