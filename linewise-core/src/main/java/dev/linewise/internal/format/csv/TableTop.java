package dev.linewise.internal.format.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.linewise.Option;
import dev.linewise.ReadOptions;
import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.bytes.Utf8Checker;
import dev.linewise.internal.bytes.Window;
import dev.linewise.internal.bytes.Words;
import dev.linewise.internal.format.FieldNames;
import dev.linewise.internal.format.OnError;
import dev.linewise.internal.format.Preamble;
import dev.linewise.internal.number.NumberNotation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Judges the top of a table once: its titles, its header, its columns and their decimal marks. */
final class TableTop {
  private static final byte[] REJECTS_HEADER = "file\tline\treason\ttext".getBytes(UTF_8);

  private final Preamble top;
  private final ReadOptions options;
  private final boolean headed;
  private final TableFit fit;
  private final TableSample sample;
  private final int first;

  private TableTop(Preamble top, ReadOptions options, TableFit fit) {
    this.top = top;
    this.options = options;
    this.fit = fit;
    headed = options.isTrue(Option.HEADER);
    sample = fit.sample;
    first = fit.first;
  }

  /** Consumes the titles and the header. */
  static CsvSyntax read(Preamble top, ReadOptions options, boolean tsv) {
    boolean judged =
        options.isTrue(Option.HEADER) && !options.isTrue(Option.VERBATIM) && !isOwnOutput(top);
    boolean titles = judged && !options.isSet(Option.SKIP_LINES);
    long skipped = options.number(Option.SKIP_LINES);
    if (judged && skipped > 0 && !options.isSet(Option.HEADER)) {
      TopDoubts.refuseTitlesLeft(top, new DelimiterChoice(top, options, tsv, true).choose());
    }
    TableFit fit = new DelimiterChoice(top, options, tsv, titles).choose();
    if (fit != null
        && fit.doubt
        && fit.continuesNarrowerTable()
        && OnError.of(options) != OnError.FAIL) {
      fit = new TableFit(fit.sample, options, false);
    }
    if (fit == null) {
      List<String> names = ColumnNames.distinct(options.list(Option.COLUMNS));
      return new CsvSyntax(
          options,
          new CsvDialect(options, tsv, "", false),
          RowRules.Shape.UNKNOWN,
          names,
          new NumberNotation[0],
          null,
          0);
    }
    return new TableTop(top, options, fit).read();
  }

  /** Whether the file starts with one of our own columns, or as a list of rejects does. */
  private static boolean isOwnOutput(Preamble top) {
    Window window = top.peek(REJECTS_HEADER.length + 1);
    byte[] bytes = window.bytes;
    if (bytes[window.from] != '_') {
      return Bytes.startsWith(bytes, window.from, window.to, REJECTS_HEADER);
    }
    int end = window.from;
    while (end < Math.min(window.to, window.from + REJECTS_HEADER.length)
        && ",\t\n".indexOf(bytes[end]) < 0) {
      end++;
    }
    return FieldNames.BUILT_IN.contains(Bytes.string(bytes, window.from, end));
  }

  private CsvSyntax read() {
    boolean ownOutput = isOwnOutput(top);
    boolean judged = !ownOutput && !options.isTrue(Option.VERBATIM);
    TopDoubts doubts = new TopDoubts(top, options, fit);
    if (fit.doubt) {
      throw doubts.doubtfulTitles();
    }
    FirstRow firstRow = headed && judged ? FirstRow.of(sample, first) : FirstRow.HEADER;
    if (headed && judged && !options.isSet(Option.HEADER)) {
      doubts.refuseDoubtfulHeader(firstRow);
    }
    int data = headed ? first + 1 : first;
    List<String> names = options.isSet(Option.COLUMNS) ? options.list(Option.COLUMNS) : names(data);
    byte[] header = headed ? headerText() : new byte[0];
    RowRules.Shape shape =
        new RowRules.Shape(
            names.size(),
            judged ? widest(names.size(), data) : names.size(),
            firstRow == FirstRow.PLAIN_HEADER ? header : new byte[0],
            ownOutput,
            sample.hasMixedLineEnds());
    String delimiter = sample.dialect.delimiterText;
    CsvDialect dialect =
        judged && isSpaced()
            ? new CsvDialect(options, sample.dialect.tsv, delimiter, true)
            : sample.dialect;
    NumberNotation[] notations =
        new NumberNotation
            [options.isSet(Option.DECIMAL) || options.isTrue(Option.VERBATIM) ? 0 : names.size()];
    for (int column = 0; column < notations.length; column++) {
      notations[column] =
          sample.notation(
              data,
              column,
              delimiter.equals(";") ? NumberNotation.EITHER_STRICT : NumberNotation.EITHER);
    }
    long titleLines = first == 0 ? 0 : top.linesAbove(sample.lineEnds(first));
    int after = headed ? sample.after(first, top.peek(0)) : 0;
    String lineEnd = headed && after - sample.end(first) == 2 ? "\r\n" : "\n";
    if (headed) {
      top.consume(after);
    }
    return new CsvSyntax(
        options,
        dialect,
        shape,
        ColumnNames.distinct(names),
        notations,
        headed ? Bytes.string(header, 0, header.length) + lineEnd : null,
        titleLines);
  }

  /**
   * Last columns without a name are kept if a row fills them. Spreadsheets pad a table with others.
   */
  private List<String> names(int data) {
    int count = fit.width;
    if (headed && !options.isTrue(Option.VERBATIM)) {
      count = Math.max(1, sample.filledWidth(first));
      for (int row = data; row < sample.rows && count < fit.width; row++) {
        count = Math.max(count, Math.min(fit.width, sample.filledWidth(row)));
      }
    }
    List<String> names = new ArrayList<>();
    for (int column = 0; column < count; column++) {
      names.add(headed ? sample.cell(first, column).text() : "");
    }
    return names;
  }

  /**
   * The most cells that a row may have, if those past the columns are empty. Such cells are allowed
   * only if the header or every sampled row has some. If most rows have the same number, that is
   * the limit; otherwise the widest row is.
   */
  private int widest(int columns, int data) {
    int least = Integer.MAX_VALUE;
    int most = 0;
    int withLeast = 0;
    for (int row = data; row < sample.rows && least > columns; row++) {
      int width = sample.width(row);
      withLeast = width < least ? 1 : width == least ? withLeast + 1 : withLeast;
      least = Math.min(least, width);
      most = Math.max(most, width);
    }
    int ofRows =
        least <= columns || most == 0 ? columns : 2 * withLeast > sample.rows - data ? least : most;
    return Math.max(ofRows, headed ? sample.width(first) : columns);
  }

  private byte[] headerText() {
    int start = sample.start(first);
    int end = sample.end(first);
    String reason = sample.reason(first);
    boolean raw = options.hasRawCharset();
    if (reason == null
        && !raw
        && Words.firstNonAscii(sample.bytes, start, end) < end
        && new Utf8Checker().firstInvalid(sample.bytes, start, end) < end) {
      reason = Utf8Checker.reason(options.text(Option.CHARSET));
    }
    if (reason != null) {
      throw top.error(sample.lineEnds(first), reason);
    }
    return Arrays.copyOfRange(sample.bytes, start, end);
  }

  /** Whether a space follows every delimiter of the first row, and no delimiter was asked for. */
  private boolean isSpaced() {
    int width = sample.width(first);
    for (int column = 1; column < width; column++) {
      if (!sample.startsWithSpace(first, column)) {
        return false;
      }
    }
    return width > 1
        && !options.isSet(Option.DELIMITER)
        && !sample.dialect.delimiterText.equals("\t");
  }
}
