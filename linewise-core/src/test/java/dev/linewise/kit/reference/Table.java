package dev.linewise.kit.reference;

import dev.linewise.kit.reference.Page.Line;
import dev.linewise.kit.reference.Page.Unspecified;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;

/**
 * The reference reader of csv and tsv. It judges no titles, header or totals, so options must
 * settle them.
 */
final class Table {
  private static final int SAMPLED_ROWS = 1000;
  private static final int MOST_SPANS = 8;
  private static final String MARK = Page.encoded("\ufeff");

  /** A null cell is missing. */
  private record Row(
      int start, int end, List<String> cells, boolean blank, boolean badQuote, int spans) {
    int filledWidth() {
      int width = cells.size();
      while (width > 0 && cells.get(width - 1) != null && cells.get(width - 1).matches("[ \t]*")) {
        width--;
      }
      return width;
    }
  }

  private final Page page;
  private final String text;
  private final String delimiter;
  private final boolean blanksSeparate;
  private final String quote;
  private final String escape;
  private final boolean header;
  private final boolean pads;
  private final boolean loose;
  private int columns;
  private int widest;
  private int at;
  private int rowStart;
  private int spans;
  private boolean badQuote;
  private boolean anyQuoted;
  private boolean spansAfterPairedQuotes;
  private int neverClosed = -1;

  Table(Page page) {
    this.page = page;
    text = page.text;
    String given = page.sample.option("delimiter", null);
    header = page.sample.option("header", "").equals("true");
    boolean settled =
        header
            ? page.sample.options().containsKey("skip-lines")
            : page.sample.options().containsKey("header");
    if (given == null
        || !settled
        || given.startsWith("\\")
        || text.length() > 60_000
        || Pattern.compile("(?i)sep=|total|sum|_|--|\\x1a").matcher(text).find()
        || (header && text.matches("(?s).*\\d.*"))) {
      throw new Unspecified();
    }
    delimiter = Page.encoded(given);
    blanksSeparate = given.equals("whitespace");
    quote = page.sample.option("quote", "\"");
    escape = page.sample.option("escape", quote);
    pads = page.sample.option("short-rows", "fail").equals("pad");
    loose = page.sample.option("loose-quotes", "false").equals("true");
  }

  void read() {
    List<Row> sample = rows(page.start);
    if (sample.isEmpty()) {
      if (neverClosed >= 0) {
        page.failInHeader(neverClosed);
      }
      return;
    }
    Row first = sample.get(0);
    settleWidths(sample.subList(0, Math.min(SAMPLED_ROWS, sample.size())));
    if (header && (first.badQuote || page.firstInvalid(first.start, first.end) < first.end)) {
      page.failInHeader(first.start);
    }
    for (Row row :
        rows(
            !header
                ? page.start
                : first.end == text.length() ? first.end : page.lineAt(first.end).next())) {
      List<String> cells = new ArrayList<>(row.cells);
      while (cells.size() < columns) {
        cells.add(null);
      }
      if (row.badQuote || hasWrongWidth(row)) {
        page.addRejected(row.start, row.end);
      } else {
        page.add(row.start, row.end, cells.subList(0, columns));
      }
    }
    if (neverClosed >= 0) {
      page.fail(neverClosed);
    }
  }

  private void settleWidths(List<Row> sample) {
    List<Integer> widths = sample.stream().map(row -> row.cells.size()).toList();
    int filled = sample.stream().mapToInt(Row::filledWidth).max().orElseThrow();
    String names = page.sample.option("columns", null);
    if (names != null) {
      columns = names.split(",").length;
    } else if (header) {
      columns = Math.max(1, Math.min(widths.get(0), filled));
    } else {
      int usual =
          widths.stream()
              .filter(width -> width > 1)
              .distinct()
              .max(Comparator.comparing(width -> Collections.frequency(widths, width)))
              .orElse(1);
      columns = Math.max(usual, pads ? filled : 0);
    }
    List<Integer> data = widths.subList(header ? 1 : 0, widths.size());
    int least = data.stream().min(Integer::compare).orElse(0);
    widest =
        least <= columns
            ? columns
            : 2 * Collections.frequency(data, least) > data.size() ? least : Collections.max(data);
    widest = Math.max(widest, header ? widths.get(0) : 0);
  }

  private boolean hasWrongWidth(Row row) {
    int cells = row.cells.size();
    return columns > 0
        && (row.filledWidth() > columns
            || (!pads && (cells < columns || (cells > columns && cells > widest))));
  }

  private List<Row> rows(int from) {
    List<Row> rows = new ArrayList<>();
    neverClosed = -1;
    for (at = from; at < text.length(); at = at == text.length() ? at : page.lineAt(at).next()) {
      Line line = page.lineAt(at);
      at += text.startsWith(MARK, at) ? MARK.length() : 0;
      int start = at;
      if (page.isComment(start, line.end())) {
        continue;
      }
      Row row = readRow();
      if (neverClosed >= 0) {
        break;
      }
      if (spansAfterPairedQuotes && (hasWrongWidth(row) || startsWithTwoRows(row))) {
        row = new Row(start, at, row.cells, row.blank, true, row.spans);
      }
      if (row.spans > 0 && mayCutBack() && row.badQuote) {
        at = line.end();
        row = new Row(start, at, List.of(text.substring(start, at)), false, true, 0);
      }
      if (!page.isSkippedBlank(start, at) && !(page.skipsBlanks() && row.blank)) {
        rows.add(row);
      }
    }
    return rows;
  }

  private boolean mayCutBack() {
    return spans <= MOST_SPANS
        && at - rowStart
            <= Long.parseLong(page.sample.option("max-record-size", "" + Integer.MAX_VALUE));
  }

  private boolean startsWithTwoRows(Row row) {
    return Arrays.stream(text.substring(row.start, row.end).split("[\r\n]+"))
        .limit(2)
        .map(
            line ->
                Pattern.compile(blanksSeparate ? "[ \t]" : "(?=" + Pattern.quote(delimiter) + ")")
                        .matcher(line)
                        .results()
                        .count()
                    + 1)
        .allMatch(cells -> cells >= columns);
  }

  /** Reads up to the row's terminator. */
  private Row readRow() {
    rowStart = at;
    spans = 0;
    badQuote = false;
    anyQuoted = false;
    spansAfterPairedQuotes = false;
    List<String> cells = new ArrayList<>();
    skipSeparatingBlanks();
    while (true) {
      String cell = readCell();
      cells.add(cell == null ? null : Page.decoded(cell));
      skipSeparatingBlanks();
      if (atLineEnd()) {
        return new Row(
            rowStart,
            at,
            cells,
            !anyQuoted && cells.stream().allMatch(""::equals),
            badQuote,
            spans);
      }
      at += blanksSeparate ? 0 : delimiter.length();
    }
  }

  private String readCell() {
    int start = at;
    skipPadding();
    if (!quote.equals("none") && text.startsWith(quote, at)) {
      String value = readQuoted();
      skipPadding();
      for (; !atCellEnd(); at++) {
        badQuote = true;
      }
      return value;
    }
    StringBuilder value = new StringBuilder();
    for (at = start; !atCellEnd(); at++) {
      if (quote.equals("none") && text.startsWith(escape, at) && at + 1 < text.length()) {
        if (text.substring(++at, Math.min(text.length(), at + 3))
            .matches("(?s)x\\p{XDigit}{2}|\\d.*|[tnrfvZ].*")) {
          throw new Unspecified();
        }
        value
            .append(text.startsWith("\r\n", at) ? text.charAt(at++) : "")
            .append(text.charAt(at) == 'b' ? '\b' : text.charAt(at));
      } else {
        value.append(text.charAt(at));
      }
    }
    return quote.equals("none") && text.substring(start, at).equals(escape + "N")
        ? null
        : value.toString();
  }

  private String readQuoted() {
    anyQuoted = true;
    StringBuilder value = new StringBuilder();
    boolean spanned = false;
    int pairs = 0;
    int looseQuotes = 0;
    for (at++; at < text.length(); at++) {
      if (atLineEnd() && at == page.lineAt(at).end()) {
        if (badQuote && (spans == 0 || mayCutBack())) {
          return "";
        }
        spans += spanned ? 0 : 1;
        spanned = true;
        spansAfterPairedQuotes |= looseQuotes % 2 == 1;
      }
      boolean doubled = text.startsWith(quote + quote, at);
      if (doubled && loose && pairs++ % 2 == 0 && endsCell(at + 2)) {
        value.append(quote);
        at += 2;
        return value.toString();
      } else if (doubled
          || text.startsWith(escape + quote, at)
          || text.startsWith(escape + escape, at)) {
        at++;
      } else if (text.startsWith(quote, at) && (!loose || endsCell(at + 1))) {
        at++;
        return value.toString();
      } else if (text.startsWith(quote, at)) {
        looseQuotes++;
      }
      value.append(text.charAt(at));
    }
    neverClosed = badQuote && spans == 0 ? -1 : rowStart;
    return "";
  }

  private boolean endsCell(int place) {
    int before = at;
    at = place;
    skipPadding();
    boolean ends = atCellEnd();
    at = before;
    return ends;
  }

  private void skipPadding() {
    while (!atCellEnd() && atBlank()) {
      at++;
    }
  }

  private void skipSeparatingBlanks() {
    while (blanksSeparate && !atLineEnd() && atBlank()) {
      at++;
    }
  }

  private boolean atCellEnd() {
    return atLineEnd() || (blanksSeparate ? atBlank() : text.startsWith(delimiter, at));
  }

  private boolean atBlank() {
    return text.charAt(at) == ' ' || text.charAt(at) == '\t';
  }

  private boolean atLineEnd() {
    return at >= text.length() || at >= page.lineAt(at).end();
  }
}
