package dev.linewise.internal.format.csv;

import static java.util.Objects.requireNonNullElse;

import dev.linewise.DataException;
import dev.linewise.Option;
import dev.linewise.ReadOptions;
import dev.linewise.internal.bytes.Window;
import dev.linewise.internal.bytes.Words;
import dev.linewise.internal.column.Frames;
import dev.linewise.internal.column.number.NumberNotation;
import dev.linewise.internal.column.number.NumberOptions;
import dev.linewise.internal.column.number.Numbers;
import dev.linewise.internal.format.LineScanner;
import dev.linewise.internal.format.Preamble;
import dev.linewise.internal.format.ScanRequest;
import dev.linewise.internal.problem.Problem;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * The rows at the top of a file, as one delimiter divides them. It is valid only until the next
 * {@link Preamble#peek}.
 */
final class TableSample {
  /** The sample is the rows that start in this many bytes. */
  private static final int BYTES = 64 << 10;

  private static final int MOST_ROWS = 1000;
  private static final int FIRST_PEEK = 8 << 10;

  /**
   * A row after the first is left out if it ends beyond this, as it does under a wrong delimiter
   * that leaves a quote open.
   */
  private static final int FURTHEST = 2 << 20;

  final CsvDialect dialect;
  final int rows;
  final byte[] bytes;

  private final Frames frames = new Frames();
  private final BitSet rejected = new BitSet();
  private final Cell cell;
  private final Numbers numbers;

  /** Takes fewer rows, or none, where a quote is not closed in time. */
  TableSample(Preamble top, CsvDialect dialect, ReadOptions options) {
    this.dialect = dialect;
    cell = new Cell(dialect);
    numbers = new Numbers(NumberNotation.PLAIN, NumberOptions.of(options));
    RowScanner scanner =
        new RowScanner(
            dialect,
            new RowRules(dialect, options, RowRules.Shape.UNKNOWN),
            new LineScanner(dialect.lines));
    Window window;
    long furthest = FURTHEST;
    for (long size = FIRST_PEEK; ; size = Math.min(4 * size, furthest)) {
      window = top.peek((int) size + 2);
      int limit = (int) Math.min(window.limit(), window.from + furthest);
      boolean ended = window.ended() && limit == window.to && window.size() < furthest;
      frames.clear();
      scanner.scan(
          new ScanRequest(window.bytes, window.from, window.from + BYTES, limit, ended), frames);
      if (frames.count > MOST_ROWS || (frames.end().stopped() ? frames.count > 0 : ended)) {
        break;
      }
      if (frames.count == 0 && frames.end().stopped()) {
        // Comments and blanks need not be held, and do not count toward the sample.
        top.consume(frames.end().exit());
        size = FIRST_PEEK;
      } else if (size == furthest) {
        if (frames.count > 0 || furthest > options.number(Option.MAX_RECORD_SIZE)) {
          break;
        }
        furthest *= 2;
      }
    }
    bytes = window.bytes;
    rows = Math.min(frames.count, MOST_ROWS);
    for (Frames.Rejection rejection : frames.rejections) {
      rejected.set(rejection.index());
    }
  }

  /** Why not even one row could be read; null if one was, or if there is none. */
  @Nullable DataException failure(Preamble top, ReadOptions options) {
    if (rows > 0
        || (frames.end().failure() == null
            && top.peek(1).ended()
            && frames.end().exit() == top.peek(1).to)) {
      return null;
    }
    return top.error(
        frames.end().lineEnds(),
        requireNonNullElse(
            frames.end().failure(),
            Problem.malformed(
                "the first row is longer than " + options.number(Option.MAX_RECORD_SIZE) + " bytes",
                "raise {max-record-size}, or close the quote that it leaves open")));
  }

  int width(int row) {
    return CsvDialect.cellCount(frames, row);
  }

  /** The one view, moved to this cell. */
  Cell cell(int row, int column) {
    return cell.of(bytes, frames, row, column);
  }

  boolean isFilled(int row, int column) {
    return column < width(row) && !cell(row, column).trim().isEmpty();
  }

  CellKind kind(int row, int column) {
    return column < width(row) ? CellKind.of(cell(row, column), numbers) : CellKind.EMPTY;
  }

  /** The cells up to and with the last that is filled. */
  int filledWidth(int row) {
    int width = width(row);
    while (width > 0 && !isFilled(row, width - 1)) {
      width--;
    }
    return width;
  }

  boolean fillsTwoCells(int row) {
    int last = filledWidth(row) - 1;
    for (int column = 0; column < last; column++) {
      if (isFilled(row, column)) {
        return true;
      }
    }
    return false;
  }

  /** Why a row's quotes are wrong; null if they are right. */
  @Nullable Problem problem(int row) {
    for (int i = 0; rejected.get(row) && i < frames.rejections.size(); i++) {
      if (frames.rejections.get(i).index() == row) {
        return frames.rejections.get(i).problem();
      }
    }
    return null;
  }

  boolean isRejected(int row) {
    return rejected.get(row);
  }

  int start(int row) {
    return frames.starts[row];
  }

  int end(int row) {
    return frames.ends[row];
  }

  /** Where the line below a row starts. */
  int after(int row, Window window) {
    int end = end(row);
    return Math.min(window.to, end + (bytes[end] == '\r' && bytes[end + 1] == '\n' ? 2 : 1));
  }

  /** The line ends above a row. */
  int lineEnds(int row) {
    return frames.line(row);
  }

  /** Whether a blank row or a comment stands between a row and the one before it. */
  boolean followsGap(int row) {
    int inRowAbove =
        Words.countLineEnds(bytes, start(row - 1), end(row - 1), dialect.lines.loneCr());
    return lineEnds(row) > lineEnds(row - 1) + inRowAbove + 1
        || (filledWidth(row - 1) == 0 && !cell(row - 1, 0).quoted);
  }

  /** Whether a row is the header again. */
  boolean repeats(int row, int header) {
    return Arrays.equals(bytes, start(row), end(row), bytes, start(header), end(header));
  }

  /** Whether some row ends in LF or CRLF. */
  boolean hasLineFeeds() {
    return hasRowEnd(false);
  }

  /** Whether some row ends in a CR that no LF follows. */
  boolean hasLoneCrs() {
    return hasRowEnd(true);
  }

  private boolean hasRowEnd(boolean loneCr) {
    for (int row = 0; row < rows; row++) {
      boolean feeds = bytes[end(row)] == '\n' || bytes[end(row) + 1] == '\n';
      if (loneCr ? bytes[end(row)] == '\r' && !feeds : feeds) {
        return true;
      }
    }
    return false;
  }

  boolean startsWithSpace(int row, int column) {
    return bytes[dialect.cellStart(bytes, frames, row, column)] == ' ';
  }

  /**
   * The first row from this one on whose cell is no short, bare integer, or is a code. With {@code
   * points}, fractions with a point are passed too.
   */
  int afterPlainNumbers(int from, int column, boolean points) {
    CellIndex cells = CellIndex.of(frames);
    int row = from;
    for (; row < rows && column < cells.count(row); row++) {
      int start = dialect.cellStart(bytes, frames, row, column);
      int end = cells.end(row, column);
      int places = start < end ? numbers.commonPlaces(bytes, start, end) : -1;
      if (places < 0 || (places > 0 && !points) || Numbers.isCode(bytes, start, end)) {
        break;
      }
    }
    return row;
  }

  /** What a trimmed cell shows as a number; null if it is none. */
  @Nullable NumberNotation notationOf(Cell value) {
    return numbers.shownBy(bytes, value.start, value.end);
  }

  /**
   * Whether the row below a header only underlines it, as database clients do. Each cell is then
   * two or more dashes, and no shorter than its name.
   */
  boolean underlines(int row, int header) {
    if (row >= rows
        || !cell(row, 0).holds('-')
        || width(row) != width(header)
        || filledWidth(row) < Math.max(1, filledWidth(header))) {
      return false;
    }
    for (int column = filledWidth(row) - 1; column >= 0; column--) {
      String name = cell(header, column).trim().text();
      String dashes = cell(row, column).trim().text();
      if (cell.quoted
          || dashes.length() < Math.max(2, name.codePointCount(0, name.length()))
          || !dashes.equals("-".repeat(dashes.length()))) {
        return false;
      }
    }
    return true;
  }

  byte[] text(int row) {
    return Arrays.copyOfRange(bytes, start(row), end(row));
  }
}
