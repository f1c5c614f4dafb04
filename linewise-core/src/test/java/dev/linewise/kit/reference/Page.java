package dev.linewise.kit.reference;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.linewise.kit.Outcome.Row;
import dev.linewise.kit.Sample;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A whole file as a string with one character for each UTF-8 byte, so that an index is an offset,
 * and the records that a format's reader has found in it so far.
 */
final class Page {
  /** Thrown where the formats' description leaves the result open. */
  static final class Unspecified extends RuntimeException {
    Unspecified() {
      super(null, null, false, false);
    }
  }

  /** The text is {@code [start, end)}, and the terminator runs up to {@code next}. */
  record Line(int start, int end, int next) {}

  final Sample sample;

  /** Without the footer. */
  final String text;

  /** Below the byte order mark and the skipped lines. */
  final int start;

  private final List<Line> lines = new ArrayList<>();
  private final List<Integer> lineEnds = new ArrayList<>();
  private final boolean skipsBlanks;
  private final List<Document.Entry> entries = new ArrayList<>();
  private long fatalLine;
  private boolean inHeader;

  Page(Sample sample, byte[] utf8, boolean skipsBlanksByDefault) {
    this.sample = sample;
    skipsBlanks = Boolean.parseBoolean(sample.option("skip-blank", "" + skipsBlanksByDefault));
    String all = new String(utf8, ISO_8859_1);
    boolean loneCr = sample.option("line-end", "any").equals("any");
    Matcher terminator = Pattern.compile(loneCr ? "\r\n|\n|\r" : "\r?\n").matcher(all);
    int at = all.startsWith(encoded("\ufeff")) ? 3 : 0;
    for (; terminator.find(); at = terminator.end()) {
      int end = terminator.start();
      int next = terminator.end();
      lines.add(new Line(at, end, next));
      lineEnds.add(next);
    }
    if (at < all.length()) {
      lines.add(new Line(at, all.length(), all.length()));
    }
    int kept = Math.max(0, lines.size() - number("skip-footer"));
    text = all.substring(0, kept == 0 ? 0 : lines.get(kept - 1).next);
    start = number("skip-lines") < kept ? lines.get(number("skip-lines")).start : text.length();
  }

  static String encoded(String text) {
    return new String(text.getBytes(UTF_8), ISO_8859_1);
  }

  static String decoded(String bytes) {
    return new String(bytes.getBytes(ISO_8859_1), UTF_8);
  }

  int number(String option) {
    return Integer.parseInt(sample.option(option, "0"));
  }

  String text(int from, int to) {
    return decoded(text.substring(from, to));
  }

  long lineOf(int place) {
    int found = Collections.binarySearch(lineEnds, place);
    return found >= 0 ? found + 2 : -found;
  }

  /** The line that a place is on, even if it is in the terminator. */
  Line lineAt(int place) {
    return lines.get((int) lineOf(place) - 1);
  }

  /** The lines that are neither skipped, comments nor, where those are left out, blank. */
  List<Line> dataLines() {
    return lines.stream()
        .filter(line -> line.start >= start && line.start < text.length())
        .filter(line -> !isComment(line.start, line.end) && !isSkippedBlank(line.start, line.end))
        .toList();
  }

  boolean isComment(int from, int to) {
    String mark = sample.option("comment", null);
    return mark != null && text.substring(from, to).startsWith(encoded(mark));
  }

  boolean skipsBlanks() {
    return skipsBlanks;
  }

  boolean isSkippedBlank(int from, int to) {
    return skipsBlanks && text.substring(from, to).chars().allMatch(c -> c == ' ' || c == '\t');
  }

  /** Adds a record of sound structure. It is bad if its fields are null. */
  void add(int from, int to, List<String> fields) {
    add(from, to, fields, false);
  }

  void addRejected(int from, int to) {
    add(from, to, null, true);
  }

  /** Ends the reading: whatever is added later does not count. */
  void fail(int place) {
    fatalLine = fatalLine == 0 ? lineOf(place) : fatalLine;
  }

  void failInHeader(int place) {
    fail(place);
    inHeader = true;
  }

  /** The place of the first byte that is not UTF-8; {@code to} if there is none. */
  int firstInvalid(int from, int to) {
    ByteBuffer bytes = ByteBuffer.wrap(text.substring(from, to).getBytes(ISO_8859_1));
    UTF_8.newDecoder().decode(bytes, CharBuffer.allocate(to - from), true);
    return from + bytes.position();
  }

  Document document() {
    boolean skipping = sample.option("on-error", "fail").equals("skip");
    return new Document(entries, lines.size(), fatalLine, inHeader, skipping);
  }

  private void add(int from, int to, List<String> fields, boolean rejected) {
    if (sample.options().containsKey("max-record-size") && to - from > number("max-record-size")) {
      fail(from);
    }
    if (fatalLine == 0) {
      int invalid = rejected ? to : firstInvalid(from, to);
      long badLine = invalid < to ? lineOf(invalid) : fields == null ? lineOf(from) : 0;
      long endLine =
          lineOf(sample.options().containsKey("separator") ? Math.max(from, to - 1) : to);
      Row row = new Row(lineOf(from), endLine, entries.size() + 1, from, text(from, to), fields);
      entries.add(new Document.Entry(row, rejected, badLine));
    }
  }
}
