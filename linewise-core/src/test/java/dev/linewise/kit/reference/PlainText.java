package dev.linewise.kit.reference;

import dev.linewise.kit.reference.Page.Line;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The reference readers of lines, kv and multiline. */
final class PlainText {
  private PlainText() {}

  static void readLines(Page page) {
    for (Line line : page.dataLines()) {
      add(page, line.start(), line.end());
    }
  }

  static void readFixedWidths(Page page) {
    if (page.sample.option("width-unit", "").equals("bytes")) {
      throw new Page.Unspecified();
    }
    int[] widths =
        Arrays.stream(page.sample.option("widths", "").split(","))
            .mapToInt(column -> Integer.parseInt(column.split(":")[1]))
            .toArray();
    for (Line line : page.dataLines()) {
      if (page.firstInvalid(line.start(), line.end()) < line.end()) {
        throw new Page.Unspecified();
      }
      int[] characters = page.text(line.start(), line.end()).codePoints().toArray();
      List<String> values = new ArrayList<>();
      int at = 0;
      for (int width : widths) {
        values.add(
            at >= characters.length
                ? null
                : new String(characters, at, Math.min(width, characters.length - at))
                    .replaceAll("^[ \t]+|[ \t]+\\z", ""));
        at += width;
      }
      boolean fits =
          at > characters.length
              ? page.sample.option("short-rows", "").equals("pad")
              : new String(characters, at, characters.length - at).matches("[ \t]*");
      if (fits) {
        page.add(line.start(), line.end(), values);
      } else {
        page.addRejected(line.start(), line.end());
      }
    }
  }

  static void readPairs(Page page) {
    String delimiter = page.sample.option("delimiter", "\t");
    boolean blanks = delimiter.equals("whitespace");
    for (Line line : page.dataLines()) {
      String text = page.text(line.start(), line.end());
      String[] parts =
          blanks
              ? text.replaceFirst("^[ \t]+", "").split("[ \t]+", 2)
              : text.split(Pattern.quote(delimiter), 2);
      page.add(line.start(), line.end(), List.of(parts[0], parts.length > 1 ? parts[1] : ""));
    }
  }

  static void readMultiline(Page page) {
    if (page.sample.options().containsKey("start")) {
      readByStart(page, Pattern.compile(page.sample.option("start", null)));
    } else if (page.sample.options().containsKey("separator")) {
      readBySeparator(page, Page.encoded(page.sample.option("separator", null)));
    } else {
      readGroups(page, page.number("lines-per-record"));
    }
  }

  private static void readByStart(Page page, Pattern start) {
    List<Line> lines = page.dataLines();
    int first = 0;
    for (int i = 1; i <= lines.size(); i++) {
      if (i == lines.size()
          || start.matcher(page.text(lines.get(i).start(), lines.get(i).end())).find()) {
        add(page, lines.get(first).start(), lines.get(i - 1).end());
        first = i;
      }
    }
  }

  private static void readGroups(Page page, int size) {
    List<Line> lines = page.dataLines();
    for (int first = 0; first < lines.size(); first += size) {
      if (first + size <= lines.size()) {
        add(page, lines.get(first).start(), lines.get(first + size - 1).end());
      } else {
        page.addRejected(lines.get(first).start(), lines.get(lines.size() - 1).end());
      }
    }
  }

  private static void readBySeparator(Page page, String written) {
    String text = page.text;
    int firstLf = text.indexOf('\n', page.start);
    boolean crlfFile = firstLf > page.start && text.charAt(firstLf - 1) == '\r';
    String separator =
        crlfFile && !written.contains("\r") ? written.replace("\n", "\r\n") : written;
    for (int from = page.start; from < text.length(); ) {
      int found = text.indexOf(separator, from);
      int to = found < 0 ? text.length() : found;
      if (!page.isComment(from, to) && !page.isSkippedBlank(from, to)) {
        add(page, from, to);
      }
      from = to + separator.length();
    }
  }

  private static void add(Page page, int from, int to) {
    String regex = page.sample.option("pattern", "");
    Matcher match = Pattern.compile(regex).matcher(page.text(from, to));
    if (!match.find()) {
      page.add(from, to, null);
      return;
    }
    List<String> groups = new ArrayList<>();
    for (Matcher names = Pattern.compile("\\(\\?<(\\w+)>").matcher(regex); names.find(); ) {
      groups.add(match.group(names.group(1)));
    }
    page.add(from, to, groups);
  }
}
