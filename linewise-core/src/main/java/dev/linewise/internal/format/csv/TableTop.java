package dev.linewise.internal.format.csv;

import dev.linewise.Option;
import dev.linewise.ReadOptions;
import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.bytes.Utf8Checker;
import dev.linewise.internal.bytes.Words;
import dev.linewise.internal.column.OnError;
import dev.linewise.internal.format.Preamble;
import dev.linewise.internal.problem.Problem;
import java.util.ArrayList;
import java.util.List;

/** Judges the top of a table once: its titles, its header, its columns and their decimal marks. */
final class TableTop {

  private final Preamble top;
  private final ReadOptions options;
  private final Author author;
  private final boolean headed;
  private final TableFit fit;
  private final TableSample sample;
  private final int first;

  private TableTop(Preamble top, ReadOptions options, Author author, TableFit fit) {
    this.top = top;
    this.author = author;
    this.options = options;
    this.fit = fit;
    headed = options.isTrue(Option.HEADER);
    sample = fit.sample;
    first = fit.first;
  }

  /** Consumes the titles and the header. */
  static CsvSyntax read(Preamble top, ReadOptions options, boolean tsv) {
    Author author = options.isTrue(Option.VERBATIM) ? Author.PROGRAM : Author.of(top);
    boolean judged = options.isTrue(Option.HEADER) && author == Author.UNKNOWN;
    boolean titles = judged && !options.isSet(Option.SKIP_LINES);
    long skipped = options.number(Option.SKIP_LINES);
    if (judged && skipped > 0 && !options.isSet(Option.HEADER)) {
      HeaderAmbiguities.refuseTitlesLeft(
          top, new DelimiterChoice(top, options, tsv, true).choose(author));
    }
    TableFit fit = new DelimiterChoice(top, options, tsv, titles).choose(author);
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
          List.of(),
          null,
          0);
    }
    return new TableTop(top, options, author, fit).read();
  }

  private CsvSyntax read() {
    boolean verbatim = options.isTrue(Option.VERBATIM);
    boolean mayBeLaidOut = !verbatim && !author.writesHeader();
    boolean judgesHeader = headed && mayBeLaidOut;
    HeaderAmbiguities doubts = new HeaderAmbiguities(top, options, fit);
    if (fit.doubt) {
      throw doubts.doubtfulTitles();
    }
    if (fit.titleMayBeHeader) {
      throw doubts.titleOrHeader();
    }
    FirstRow firstRow = judgesHeader ? FirstRow.of(sample, first) : FirstRow.HEADER;
    if (judgesHeader && !options.isSet(Option.HEADER)) {
      doubts.refuseDoubtfulHeader(firstRow);
    }
    boolean underlined = judgesHeader && sample.underlines(first + 1, first);
    int data = first + (underlined ? 2 : headed ? 1 : 0);
    List<String> names = options.isSet(Option.COLUMNS) ? options.list(Option.COLUMNS) : names(data);
    byte[] header = headed ? headerText() : new byte[0];
    RowRules.Shape shape =
        new RowRules.Shape(
            names.size(),
            mayBeLaidOut ? widest(names.size(), data) : names.size(),
            firstRow == FirstRow.PLAIN_HEADER ? header : new byte[0],
            underlined ? sample.text(first + 1) : new byte[0],
            author,
            sample.hasLineFeeds(),
            sample.hasLoneCrs());
    String delimiter = sample.dialect.delimiterText;
    CsvDialect dialect =
        mayBeLaidOut && isSpaced()
            ? new CsvDialect(options, sample.dialect.tsv, delimiter, true)
            : sample.dialect;
    List<ColumnNumbers> numbers =
        verbatim ? List.of() : ColumnNumbers.of(sample, data, names.size(), options);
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
        numbers,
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
    Problem reason = sample.problem(first);
    boolean raw = options.hasRawCharset();
    if (reason == null
        && !raw
        && Words.firstNonAscii(sample.bytes, start, end) < end
        && new Utf8Checker().firstInvalid(sample.bytes, start, end) < end) {
      reason = Problem.undecodable(options.text(Option.CHARSET));
    }
    if (reason != null) {
      throw top.error(sample.lineEnds(first), reason);
    }
    return sample.text(first);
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
