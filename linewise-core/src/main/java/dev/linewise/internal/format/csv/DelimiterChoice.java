package dev.linewise.internal.format.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.linewise.DataException;
import dev.linewise.Option;
import dev.linewise.ReadOptions;
import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.bytes.Window;
import dev.linewise.internal.bytes.Words;
import dev.linewise.internal.column.number.NumberNotation;
import dev.linewise.internal.format.Delimiters;
import dev.linewise.internal.format.Preamble;
import dev.linewise.internal.problem.Problem;
import dev.linewise.internal.problem.Texts;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the delimiter on which the rows at the top of a file agree. */
final class DelimiterChoice {
  private static final String USUAL = ",;\t|";
  private static final byte[] SPREADSHEET_HINT = "sep=".getBytes(UTF_8);

  private final Preamble top;
  private final ReadOptions options;
  private final boolean tsv;
  private final boolean titles;

  DelimiterChoice(Preamble top, ReadOptions options, boolean tsv, boolean titles) {
    this.top = top;
    this.options = options;
    this.tsv = tsv;
    this.titles = titles;
  }

  /** The best reading of the top; null if the file has no row. */
  @Nullable TableFit choose(Author author) {
    String declared = author == Author.LINEWISE_FOLDER ? "," : declared();
    String given = Delimiters.of(options, tsv ? "\t" : declared);
    if (!given.isEmpty()) {
      return fit(given);
    }
    // Most files are settled by the one delimiter of their first line, at the cost of one scan.
    String inFirstLine = inFirstLine();
    TableFit only = inFirstLine.length() == 1 ? tryFit(inFirstLine) : null;
    if (only != null && only.badRows == 0 && only.first == 0 && isCandidate(only)) {
      return only;
    }
    TableFit best = null;
    List<String> tied = new ArrayList<>();
    for (int i = 0; i < USUAL.length(); i++) {
      String delimiter = USUAL.substring(i, i + 1);
      TableFit fit = tryFit(delimiter);
      int order = fit == null || !isCandidate(fit) ? 1 : best == null ? -1 : fit.compareTo(best);
      // A decimal comma, which is tried first, gives way to any delimiter that is as good.
      if (order < 0
          || (order == 0
              && tied.equals(List.of(","))
              && NumberNotation.of(options) == NumberNotation.COMMA)) {
        best = fit;
        tied.clear();
      }
      if (order <= 0) {
        tied.add(delimiter);
      }
    }
    if (best != null && tied.size() > 1) {
      throw top.error(
          best.sample.lineEnds(0),
          Problem.ambiguous(
              "the rows fit several delimiters, " + Texts.listed(tied), "set {delimiter}"));
    }
    return fit(best == null ? "" : tied.get(0));
  }

  /** The top as this delimiter divides it; null if the file has no row. */
  @Nullable TableFit fit(String delimiter) {
    TableSample sample = sample(delimiter);
    DataException failure = sample.failure(top, options);
    if (failure != null) {
      throw failure;
    }
    return sample.rows == 0 ? null : new TableFit(sample, options, titles);
  }

  private @Nullable TableFit tryFit(String delimiter) {
    TableSample sample = sample(delimiter);
    return sample.rows == 0 ? null : new TableFit(sample, options, titles);
  }

  private TableSample sample(String delimiter) {
    return new TableSample(top, new CsvDialect(options, tsv, delimiter, false), options);
  }

  private boolean isCandidate(TableFit fit) {
    boolean headerless = !options.isTrue(Option.HEADER);
    boolean decimalComma =
        fit.sample.dialect.delimiterText.equals(",")
            && NumberNotation.of(options) == NumberNotation.COMMA;
    return fit.isDelimited(headerless) && !(decimalComma && (headerless || fit.doubt));
  }

  /** The usual delimiters in the first line; none if that is long. */
  private String inFirstLine() {
    Window window = top.peek(1024);
    int limit = Math.min(window.to, window.from + 1024);
    int end = Words.indexOf(window.bytes, window.from, limit, '\n', '\r');
    // A comment is no row.
    if (end == window.from + 1024 || options.isSet(Option.COMMENT)) {
      return "";
    }
    StringBuilder found = new StringBuilder();
    for (int i = 0; i < USUAL.length(); i++) {
      if (Words.indexOf(window.bytes, window.from, end, USUAL.charAt(i)) < end) {
        found.append(USUAL.charAt(i));
      }
    }
    return found.toString();
  }

  /** Consumes a first line such as {@code sep=;}, which tells spreadsheets the delimiter. */
  private String declared() {
    Window window = top.peek(SPREADSHEET_HINT.length + 4);
    int at = window.from + SPREADSHEET_HINT.length;
    if (!Bytes.startsWith(window.bytes, window.from, window.to - 2, SPREADSHEET_HINT)
        || options.isTrue(Option.VERBATIM)) {
      return "";
    }
    byte delimiter = window.bytes[at];
    byte after = window.bytes[at + 1];
    if (USUAL.indexOf(delimiter) < 0 || (after != '\n' && after != '\r')) {
      return "";
    }
    top.consume(at + (after == '\r' && at + 2 < window.to && window.bytes[at + 2] == '\n' ? 3 : 2));
    return String.valueOf((char) delimiter);
  }
}
