package dev.linewise.internal.format.csv;

import dev.linewise.DataException;
import dev.linewise.ReadOptions;
import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.format.Preamble;
import dev.linewise.internal.format.ShortRows;
import dev.linewise.internal.problem.Texts;
import org.jspecify.annotations.Nullable;

/**
 * The errors for a table whose top can be read in two ways. Each names the options that settle it.
 */
final class HeaderAmbiguities {
  private final Preamble top;
  private final ReadOptions options;
  private final TableFit fit;
  private final TableSample sample;
  private final int first;

  HeaderAmbiguities(Preamble top, ReadOptions options, TableFit fit) {
    this.top = top;
    this.options = options;
    this.fit = fit;
    sample = fit.sample;
    first = fit.first;
  }

  /**
   * Throws if {@code skip-lines} has left a title, which would be read as a header of one column.
   */
  static void refuseTitlesLeft(Preamble top, @Nullable TableFit fit) {
    if (fit != null && fit.first > 0 && !fit.doubt && fit.sample.filledWidth(0) == 1) {
      throw top.error(
          fit.sample.lineEnds(0),
          "this looks like a title; set skip-lines="
              + top.linesAbove(fit.sample.lineEnds(fit.first))
              + " to start at the table below it, or header=true if it is the header");
    }
  }

  /** The error for rows above the table that may be titles, a header or data. */
  DataException doubtfulTitles() {
    String table = "skip-lines=" + top.linesAbove(sample.lineEnds(first));
    String comment = commentMark();
    String advice =
        comment != null
            ? "comment='" + comment + "' if they are comments, or " + table + " if they are titles"
            : sample.filledWidth(0) < 2
                ? table
                    + " to start at this row, or header=true if the first row is the header"
                    + (sample.dialect.delimiterText.equals(",") && fit.width == 2
                        ? " (and decimal=, for a decimal comma)"
                        : "")
                : table
                    + " to start at this row, or "
                    + (FirstRow.of(sample, first) == FirstRow.PLAIN_HEADER
                        ? "header=true and columns"
                        : "columns")
                    + (first > 1 ? " and short-rows=pad" : "")
                    + " to name all "
                    + fit.width
                    + " if the header lacks names";
    if (comment == null
        && sample.width(0) == fit.width
        && FirstRow.of(sample, first) == FirstRow.DATA) {
      advice =
          "header=false if all rows are data, that and "
              + table
              + " if the data starts here, or header=true if the first row is the header";
    }
    String above =
        first == 1
            ? "the line above it, "
                + Texts.quoted(Bytes.string(sample.bytes, sample.start(0), sample.end(0)))
                + (sample.width(0) < fit.width ? ", has fewer" : ", fills fewer")
            : "the " + first + " rows above it have fewer";
    return top.error(
        sample.lineEnds(first),
        "this row has " + fit.width + " cells, but " + above + "; set " + advice);
  }

  /** The error for a title that may as well be the header of a narrow table. */
  DataException titleOrHeader() {
    return top.error(
        sample.lineEnds(0),
        Texts.quoted(Bytes.string(sample.bytes, sample.start(0), sample.end(0)))
            + " may be a title or the header; set skip-lines="
            + top.linesAbove(sample.lineEnds(first))
            + " if it is a title, or header=true if it is the header");
  }

  /** Throws if the first row may as well be data, a title or a comment. */
  void refuseDoubtfulHeader(FirstRow firstRow) {
    int lineEnds = sample.lineEnds(first);
    if (firstRow == FirstRow.DATA) {
      String skip = first == 0 ? "" : " and skip-lines=" + top.linesAbove(lineEnds);
      throw top.error(
          lineEnds,
          "the first row of the table looks like data; set header=false"
              + skip
              + ", or header=true if it holds names");
    }
    int next = first + 1;
    if (next + 1 < sample.rows
        && sample.width(next) < sample.filledWidth(first)
        && sample.width(next + 1) == sample.width(next)
        && sample.width(next) > 1
        && ShortRows.of(options) == ShortRows.FAIL
        && FirstRow.of(sample, next) == FirstRow.PLAIN_HEADER) {
      throw top.error(
          lineEnds,
          "this line has more cells than the table below it; set skip-lines="
              + top.linesAbove(sample.lineEnds(next))
              + " if it is a title, or short-rows=pad if it is the header");
    }
    int notes = first;
    while (notes < sample.rows && sample.bytes[sample.start(notes)] == '#') {
      notes++;
    }
    boolean allNotes =
        notes == sample.rows
            && notes - first > 1
            && fit.width == 1
            && "# ".indexOf(sample.bytes[sample.start(first) + 1]) >= 0;
    if (allNotes
        || (notes > first
            && notes < sample.rows
            && FirstRow.of(sample, notes) == FirstRow.PLAIN_HEADER)) {
      throw top.error(
          lineEnds,
          "this line may be a comment; set comment='#', or header=true if it is the header");
    }
  }

  /** The sign that starts each row above the table, and not the table; null if there is none. */
  private @Nullable String commentMark() {
    byte mark = sample.bytes[sample.start(0)];
    for (int row = 0; row <= first; row++) {
      if ((sample.bytes[sample.start(row)] == mark) == (row == first)) {
        return null;
      }
    }
    return "#%!*/'".indexOf(mark) >= 0 ? String.valueOf((char) mark) : null;
  }
}
