package dev.linewise.internal.format.csv;

import dev.linewise.DataException;
import dev.linewise.ReadOptions;
import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.format.Preamble;
import dev.linewise.internal.format.ShortRows;
import dev.linewise.internal.problem.Advice;
import dev.linewise.internal.problem.Problem;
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
          Problem.ambiguous(
              "this looks like a title",
              "set {skip-lines=%s} to start at the table below it, or {header=true} if it is the"
                  + " header",
              top.linesAbove(fit.sample.lineEnds(fit.first))));
    }
  }

  /** The error for rows above the table that may be titles, a header or data. */
  DataException doubtfulTitles() {
    String above =
        first == 1
            ? "the line above it, "
                + Texts.quoted(Bytes.string(sample.bytes, sample.start(0), sample.end(0)))
                + (sample.width(0) < fit.width ? ", has fewer" : ", fills fewer")
            : "the " + first + " rows above it have fewer";
    Problem problem = Problem.ambiguous("this row has " + fit.width + " cells, but " + above, "");
    return top.error(sample.lineEnds(first), problem.advising(adviceOnTitles()));
  }

  private Advice adviceOnTitles() {
    long lines = top.linesAbove(sample.lineEnds(first));
    String comment = commentMark();
    FirstRow firstRow = FirstRow.of(sample, first);
    if (comment != null) {
      return Advice.of(
          "set {comment=%s} if they are comments, or {skip-lines=%s} if they are titles",
          comment, lines);
    }
    if (sample.width(0) == fit.width && firstRow == FirstRow.DATA) {
      return Advice.of(
          "set {header=false} if all rows are data, that and {skip-lines=%s} if the data starts"
              + " here, or {header=true} if the first row is the header",
          lines);
    }
    Advice skip = Advice.of("set {skip-lines=%s} to start at this row", lines);
    if (sample.filledWidth(0) < 2) {
      boolean maySplitNumbers = sample.dialect.delimiterText.equals(",") && fit.width == 2;
      return skip.or(
          Advice.of(
              "{header=true} if the first row is the header"
                  + (maySplitNumbers ? " (and {decimal=,} for a decimal comma)" : "")));
    }
    return skip.or(
        Advice.of(
            (firstRow == FirstRow.PLAIN_HEADER ? "{header=true} and " : "")
                + "{columns}"
                + (first > 1 ? " and {short-rows=pad}" : "")
                + " to name all %s if the header lacks names",
            fit.width));
  }

  /** The error for a title that may as well be the header of a narrow table. */
  DataException titleOrHeader() {
    return top.error(
        sample.lineEnds(0),
        Problem.ambiguous(
            Texts.quoted(Bytes.string(sample.bytes, sample.start(0), sample.end(0)))
                + " may be a title or the header",
            "set {skip-lines=%s} if it is a title, or {header=true} if it is the header",
            top.linesAbove(sample.lineEnds(first))));
  }

  /** Throws if the first row may as well be data, a title or a comment. */
  void refuseDoubtfulHeader(FirstRow firstRow) {
    int lineEnds = sample.lineEnds(first);
    if (firstRow == FirstRow.DATA) {
      String skip = first == 0 ? "" : " and {skip-lines=%s}";
      throw top.error(
          lineEnds,
          Problem.ambiguous(
              "the first row of the table looks like data",
              "set {header=false}" + skip + ", or {header=true} if it holds names",
              top.linesAbove(lineEnds)));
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
          Problem.ambiguous(
              "this line has more cells than the table below it",
              "set {skip-lines=%s} if it is a title, or {short-rows=pad} if it is the header",
              top.linesAbove(sample.lineEnds(next))));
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
          Problem.ambiguous(
              "this line may be a comment",
              "set {comment=#}, or {header=true} if it is the header"));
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
