package dev.linewise.internal.format.csv;

import dev.linewise.internal.bytes.Words;
import dev.linewise.internal.column.Frames;
import java.util.HashMap;
import java.util.Map;

/** What to tell users about a bad row. One thread uses it at a time. */
final class RowReasons {
  static final String NEVER_CLOSED = "a quote is never closed; close it, or set quote=none";
  static final String TEXT_AFTER_QUOTE =
      "text follows a closing quote; set loose-quotes=true if quotes inside cells are not doubled,"
          + " escape=\\ if they are escaped, or quote=none if quotes are text";
  static final String OPEN_QUOTE =
      "a quote on this line takes in the rows below it; set quote=none if quotes are text, or"
          + " quote='\"' if the cell has several lines";

  static final String OPEN_LOOSE_QUOTE =
      "a quote on this line takes in the rows below it; put quotes around the whole cell and double"
          + " those inside it, or set quote=none if quotes are text";
  private static final String MAY_BE_ROWS =
      "the row has the wrong number of cells, and a quote takes in the lines below it; set"
          + " quote=none if quotes are text, or else correct the row";

  private static final String MAY_BE_COMMENT =
      "the row has the wrong number of cells; set comment='#' if lines that start with # are"
          + " comments, or else correct the row";

  private final CsvDialect dialect;
  private final RowRules rules;

  /** Shared, since under a wrong delimiter every row of a block has one. */
  private final Map<Integer, String> reasonsByWidth = new HashMap<>();

  RowReasons(CsvDialect dialect, RowRules rules) {
    this.dialect = dialect;
    this.rules = rules;
  }

  /** For a row that {@link RowRules#hasWrongWidth}. */
  String wrongWidth(byte[] bytes, Frames frames, int row) {
    if (bytes[frames.starts[row]] == '#' && !dialect.lines.hasComments()) {
      return MAY_BE_COMMENT;
    }
    int start = frames.starts[row];
    int end = frames.ends[row];
    if (Words.indexOf(bytes, start, end, '\n', '\r') < end
        && rules.linesLookLikeRows(bytes, start, end)) {
      return MAY_BE_ROWS;
    }
    int cells = CsvDialect.cellCount(frames, row);
    boolean empty = rules.emptyFrom(bytes, frames, row, rules.columns, true);
    return reasonsByWidth.computeIfAbsent(empty ? cells : -cells, key -> describe(cells, empty));
  }

  /** Why a row of this many cells is bad. */
  private String describe(int cells, boolean surplusIsEmpty) {
    if (cells < rules.columns) {
      String cr = "line-end=lf if a cell holds a lone CR";
      String pad = "short-rows=pad if its last cells are left out";
      String footer = "skip-footer if it is a footer";
      String others = cells == 1 ? footer + ", or " + pad : pad + ", or " + footer;
      return "the row has only "
          + cells
          + " of "
          + rules.columns
          + " cells; set "
          + (rules.shape.mixedLineEnds()
              ? cr + ", " + others
              : others + (dialect.lines.loneCr() ? ", or " + cr : ""));
    }
    return "the row has "
        + cells
        + " cells, not "
        + rules.columns
        + "; quote cells that hold the delimiter, or set "
        + (surplusIsEmpty
            ? "short-rows=pad if rows may end in empty cells"
            : "skip-lines if the table starts here, columns and short-rows=pad if the header lacks"
                + " names, or skip-footer if the table ends above");
  }
}
