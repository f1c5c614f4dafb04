package dev.linewise.internal.format.csv;

import dev.linewise.internal.bytes.Words;
import dev.linewise.internal.column.Frames;
import dev.linewise.internal.problem.Problem;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What to tell users about a bad row. One thread uses it at a time. */
final class RowProblems {
  static final Problem NEVER_CLOSED =
      Problem.malformed("a quote is never closed", "close it, or set {quote=none}");
  static final Problem OPEN_QUOTE =
      Problem.malformed(
          "a quote on this line takes in the rows below it",
          "set {quote=none} if quotes are text, or {quote=\"} if the cell has several lines");
  static final Problem OPEN_LOOSE_QUOTE =
      Problem.malformed(
          "a quote on this line takes in the rows below it",
          "put quotes around the whole cell and double those inside it, or set {quote=none} if"
              + " quotes are text");
  static final Problem TOTALS =
      Problem.malformed(
          "the last row looks like totals",
          "set {totals=skip} to leave it out, or {totals=keep} if it is data");

  private static final String TEXT_AFTER_QUOTE = "text follows a closing quote";
  private static final Problem ESCAPED_QUOTE =
      Problem.malformed(TEXT_AFTER_QUOTE, "set {escape=\\} if quotes inside cells are escaped");
  private static final Problem UNDOUBLED_QUOTE =
      Problem.malformed(
          TEXT_AFTER_QUOTE, "set {loose-quotes=true} if quotes inside cells are not doubled");
  private static final Problem STRAY_QUOTE =
      Problem.malformed(TEXT_AFTER_QUOTE, "set {quote=none} if quotes are text");

  private final CsvDialect dialect;
  private final RowRules rules;

  /**
   * The problems of wrong widths are shared, since under a wrong delimiter every row of a block has
   * one.
   */
  private final Map<List<Object>, Problem> ofWidths = new HashMap<>();

  RowProblems(CsvDialect dialect, RowRules rules) {
    this.dialect = dialect;
    this.rules = rules;
  }

  /**
   * For a row whose first line, which this slice is, has text after a closing quote or leaves a
   * quote open.
   */
  Problem textAfterQuote(byte[] bytes, int start, int end) {
    int closing = 0;
    for (int at = start + 1; at < end; at++) {
      if (bytes[at] == dialect.quote) {
        if (bytes[at - 1] == '\\' && dialect.escape == CsvDialect.NONE) {
          return ESCAPED_QUOTE;
        }
        closing += at + 1 == end || dialect.isDelimiter(bytes, at + 1, end) ? 1 : 0;
      }
    }
    return closing > 0 ? UNDOUBLED_QUOTE : STRAY_QUOTE;
  }

  /** For a row that {@link RowRules#hasWrongWidth}. */
  Problem wrongWidth(byte[] bytes, Frames frames, int row) {
    int cells = CsvDialect.cellCount(frames, row);
    String remedy = remedy(bytes, frames, row, cells);
    return ofWidths.computeIfAbsent(
        List.of(cells, remedy),
        key ->
            Problem.malformed(
                cells < rules.columns
                    ? "the row has only " + cells + " of " + rules.columns + " cells"
                    : "the row has " + cells + " cells, not " + rules.columns,
                remedy));
  }

  /** The likeliest remedy, by what the row and the sample show. */
  private String remedy(byte[] bytes, Frames frames, int row, int cells) {
    int start = frames.starts[row];
    int end = frames.ends[row];
    if (bytes[start] == '#' && !dialect.lines.hasComments()) {
      return "set {comment=#} if lines that start with # are comments";
    }
    if (Words.indexOf(bytes, start, end, '\n', '\r') < end
        && rules.linesLookLikeRows(bytes, start, end)) {
      return "set {quote=none} if quotes are text, and these lines are rows";
    }
    if (cells > rules.columns) {
      return rules.emptyFrom(bytes, frames, row, rules.columns, true)
          ? "set {short-rows=pad} if rows may end in empty cells"
          : "quote the cell that holds the delimiter, or set {on-error=skip}";
    }
    boolean nearLoneCr = rules.shape.hasLoneCrs() || (bytes[end] == '\r' && bytes[end + 1] != '\n');
    if (nearLoneCr && rules.shape.hasLineFeeds()) {
      return "set {line-end=lf} if a cell holds a lone CR";
    }
    return cells == 1
        ? "set {skip-footer} if it is a footer, or else {short-rows=pad}"
        : "set {short-rows=pad} if its last cells are left out";
  }
}
