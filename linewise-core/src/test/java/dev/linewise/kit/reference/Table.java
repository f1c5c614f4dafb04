package dev.linewise.kit.reference;

import dev.linewise.kit.reference.Page.Line;
import dev.linewise.kit.reference.Page.Unspecified;
import java.util.ArrayList;
import java.util.List;

/** The reference reader of csv and tsv. It guesses nothing: delimiter and header must be given. */
final class Table {
  private final Page page;
  private final String text;
  private final String delimiter;
  private final boolean blanksSeparate;
  private final String quote;
  private final String escape;

  private int at;
  private boolean textAfterQuote;
  private boolean neverClosed;

  Table(Page page, String usualDelimiter) {
    this.page = page;
    text = page.text;
    String given = page.sample.option("delimiter", usualDelimiter);
    if (given == null || page.sample.option("header", null) == null || text.contains("sep=")) {
      throw new Unspecified();
    }
    delimiter = Page.encoded(given);
    blanksSeparate = given.equals("whitespace");
    quote = page.sample.option("quote", "\"");
    escape = page.sample.option("escape", quote);
  }

  void read() {
    boolean header = page.sample.option("header", null).equals("true");
    String names = page.sample.option("columns", null);
    int columns = 0;
    for (at = page.start; at < text.length(); at = page.lineAt(at).next()) {
      int start = at;
      if (page.isComment(start, page.lineAt(start).end())) {
        continue;
      }
      List<String> cells = readRow();
      if (neverClosed) {
        if (columns == 0) {
          page.failInHeader(start);
        }
        page.fail(start);
        return;
      }
      boolean empty = !textAfterQuote && String.join("", cells).isEmpty();
      if (!page.isSkippedBlank(start, at) && !(page.skipsBlanks() && empty)) {
        boolean first = columns == 0;
        if (first) {
          columns = names != null ? names.split(",").length : header ? named(cells) : cells.size();
        }
        if (!first || !header) {
          add(start, cells, columns);
        } else if (textAfterQuote || page.firstInvalid(start, at) < at) {
          page.failInHeader(start);
        }
      }
      if (at == text.length()) {
        return;
      }
    }
  }

  /** A header's last cells name no columns if they are blank. */
  private static int named(List<String> cells) {
    int count = cells.size();
    while (count > 1 && cells.get(count - 1).isBlank()) {
      count--;
    }
    return count;
  }

  private void add(int start, List<String> cells, int columns) {
    while (page.sample.option("short-rows", "fail").equals("pad") && cells.size() < columns) {
      cells.add(null);
    }
    if (textAfterQuote
        || cells.size() < columns
        || !String.join("", cells.subList(columns, cells.size())).isEmpty()) {
      page.addFlawed(start, at);
    } else {
      page.add(start, at, cells.subList(0, columns));
    }
  }

  /** Reads up to the row's terminator. */
  private List<String> readRow() {
    textAfterQuote = false;
    List<String> cells = new ArrayList<>();
    skipBlanks();
    while (true) {
      cells.add(Page.decoded(readCell()));
      skipBlanks();
      if (atLineEnd()) {
        return cells;
      }
      at += blanksSeparate ? 0 : delimiter.length();
    }
  }

  private String readCell() {
    String quoted = !quote.equals("none") && text.startsWith(quote, at) ? readQuoted() : null;
    int start = at;
    while (!atLineEnd() && !(blanksSeparate ? atBlank() : text.startsWith(delimiter, at))) {
      at++;
    }
    textAfterQuote |= quoted != null && at > start;
    return quoted != null ? quoted : text.substring(start, at);
  }

  private String readQuoted() {
    StringBuilder value = new StringBuilder();
    for (at++; at < text.length(); at++) {
      if (text.startsWith(quote + quote, at)
          || text.startsWith(escape + quote, at)
          || text.startsWith(escape + escape, at)) {
        at++;
      } else if (text.startsWith(quote, at)) {
        at++;
        return value.toString();
      }
      value.append(text.charAt(at));
    }
    neverClosed = true;
    return "";
  }

  private void skipBlanks() {
    while (blanksSeparate && !atLineEnd() && atBlank()) {
      at++;
    }
  }

  private boolean atBlank() {
    return text.charAt(at) == ' ' || text.charAt(at) == '\t';
  }

  private boolean atLineEnd() {
    Line line = at < text.length() ? page.lineAt(at) : null;
    return line == null || at >= line.end();
  }
}
