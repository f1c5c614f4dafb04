package dev.linewise.internal.format.csv;

import dev.linewise.Option;
import dev.linewise.ReadOptions;
import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.bytes.Texts;
import dev.linewise.internal.bytes.Utf8Checker;
import dev.linewise.internal.bytes.Window;
import dev.linewise.internal.format.FieldNames;
import dev.linewise.internal.format.Frames;
import dev.linewise.internal.format.Preamble;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the top of a table, and names its columns. */
final class CsvHeader {
  private static final Pattern NUMBER =
      Pattern.compile("\\s*[-+]?(\\d+[.,]?\\d*|[.,]\\d+)([eE][-+]?\\d+)?\\s*");
  private static final int LONGEST_KNOWN = 64 << 10;

  /** A row near the top, as some delimiter cuts it. */
  private record Row(List<String> cells, int lineEnds, boolean flawed) {}

  /** A header, and what any file that starts with it has for a dialect under these options. */
  record Known(ReadOptions options, byte[] text, CsvSyntax dialect) {
    boolean consumeIfAtTop(Preamble preamble, ReadOptions given) {
      Window top = preamble.peek(text.length + 1);
      boolean same = options.equals(given) && Bytes.startsWith(top.bytes, top.from, top.to, text);
      if (same) {
        preamble.consume(top.from + text.length);
      }
      return same;
    }
  }

  private final Preamble preamble;
  private final ReadOptions options;
  private final Frames frames = new Frames();
  private @Nullable Known known;

  CsvHeader(Preamble preamble, ReadOptions options) {

    this.preamble = preamble;
    this.options = options;
  }

  /** If {@code given} is empty, the file decides the delimiter. */
  CsvSyntax read(String given) {
    String declared = FileDelimiter.declared(preamble);
    String delimiter =
        !given.isEmpty()
            ? given
            : !declared.isEmpty() ? declared : FileDelimiter.used(preamble, syntax(""));
    List<Row> rows = peek(delimiter, 2);
    List<String> columns = options.list(Option.COLUMNS);
    if (rows.isEmpty()) {
      return new CsvSyntax(options, delimiter, distinct(columns));
    }
    List<String> names = new ArrayList<>(rows.get(0).cells);
    byte[] text = {};
    if (options.is(Option.HEADER, "true")) {
      // Spreadsheets pad a table with empty columns.
      while (names.size() > 1 && names.get(names.size() - 1).isBlank()) {
        names.remove(names.size() - 1);
      }
      if (!options.isSet(Option.HEADER)) {
        refuseDoubtfulHeader(delimiter, names, rows);
      }
      text = consumeHeader(delimiter);
    } else {
      names.replaceAll(cell -> "");
    }
    CsvSyntax dialect =
        new CsvSyntax(options, delimiter, distinct(columns.isEmpty() ? names : columns));
    // The rows below have a say in a header of one cell, and a final CR may be half of a CRLF.
    if (declared.isEmpty()
        && names.size() > 1
        && text.length > 0
        && text[text.length - 1] == '\n') {
      known = new Known(options, text, dialect);
    }
    return dialect;
  }

  /** The header that was read, if nothing but its own text decided the dialect. */
  @Nullable Known known() {
    return known;
  }

  private void refuseDoubtfulHeader(String delimiter, List<String> names, List<Row> rows) {
    int lineEnds = rows.get(0).lineEnds;
    if (names.stream().allMatch(CsvHeader::isNumber)) {
      throw preamble.error(
          lineEnds,
          "the first row holds only numbers, so it may be data; set header=false, or header=true if"
              + " they are names");
    }
    if (names.size() > 1 || rows.size() < 2) {
      return;
    }
    boolean paddedTitle =
        rows.get(0).cells.size() > 1
            && rows.get(1).cells.stream().skip(1).anyMatch(cell -> !cell.isBlank());
    if (paddedTitle || (delimiter.isEmpty() && standsAboveATable())) {
      throw preamble.error(
          lineEnds,
          "the first row, "
              + Texts.quoted(names.get(0))
              + ", has one cell but the rows below have several; set skip-lines if it is a title,"
              + " or header=true if it names the only column (and decimal for a decimal comma)");
    }
  }

  /** Whether two rows below a one-cell first row look like a header and its data. */
  private boolean standsAboveATable() {
    for (String delimiter : FileDelimiter.USUAL) {
      List<Row> rows = options.is(Option.DECIMAL, delimiter) ? List.of() : peek(delimiter, 6);
      int top = 1;
      while (top < rows.size() && rows.get(top).cells.size() == 1) {
        top++;
      }
      if (top + 1 >= rows.size()) {
        continue;
      }
      Row header = rows.get(top);
      Row data = rows.get(top + 1);
      boolean setApart = header.lineEnds > rows.get(top - 1).lineEnds + 1;
      boolean namesNumbers =
          header.cells.stream().noneMatch(CsvHeader::isNumber)
              && data.cells.stream().anyMatch(CsvHeader::isNumber);
      boolean wide = top == 1 && (header.cells.size() > 2 || delimiter.equals(","));
      boolean alike = header.cells.size() == data.cells.size() && !header.flawed && !data.flawed;
      if (alike && (setApart || namesNumbers || wide)) {
        return true;
      }
    }
    return false;
  }

  /** Returns the bytes consumed; none if they are too many to keep. */
  private byte[] consumeHeader(String delimiter) {
    CsvScanner scanner = new CsvScanner(syntax(delimiter));
    Window top = preamble.peek(scanner, 1, frames);
    int start = frames.starts[0];
    if (!frames.flaws.isEmpty() && frames.flaws.get(0).index() == 0) {
      throw preamble.error(frames.lines[0], frames.flaws.get(0).reason());
    }
    int end = frames.ends[0];
    boolean raw = options.is(Option.CHARSET, ReadOptions.RAW_CHARSET);
    if (!raw && new Utf8Checker().firstInvalid(top.bytes, start, end) < end) {
      throw preamble.error(frames.lines[0], Utf8Checker.reason(options.text(Option.CHARSET)));
    }
    frames.clear(false);
    scanner.scan(top.bytes, top.from, start + 1, top.limit(), top.ended(), frames);
    byte[] text =
        Arrays.copyOfRange(
            top.bytes, top.from, frames.exit - top.from > LONGEST_KNOWN ? top.from : frames.exit);
    preamble.consume(frames.exit);
    return text;
  }

  private List<Row> peek(String delimiter, int count) {
    CsvSyntax syntax = syntax(delimiter);
    CsvRules rules = new CsvRules(syntax);
    byte[] bytes = preamble.peek(new CsvScanner(syntax), count, frames).bytes;
    List<Row> rows = new ArrayList<>();
    for (int row = 0; row < Math.min(count, frames.count); row++) {
      List<String> cells = new ArrayList<>();
      for (int cell = 0; cell < CsvRules.cellCount(frames, row); cell++) {
        int start = rules.cellStart(bytes, frames, row, cell);
        int end = CsvRules.cellEnd(frames, row, cell);
        if (bytes[start] == rules.quote) {
          byte[] text = new byte[end - start];
          cells.add(Bytes.string(text, 0, rules.unescape(bytes, start + 1, end - 1, text, 0)));
        } else {
          cells.add(Bytes.string(bytes, start, end));
        }
      }
      int index = row;
      boolean flawed = frames.flaws.stream().anyMatch(flaw -> flaw.index() == index);
      rows.add(new Row(cells, frames.lines[row], flawed));
    }
    return rows;
  }

  private CsvSyntax syntax(String delimiter) {
    return new CsvSyntax(options, delimiter, List.of());
  }

  private static boolean isNumber(String cell) {
    return cell.length() < 100 && NUMBER.matcher(cell).matches();
  }

  /** An empty name becomes {@code c3}, and one that is taken becomes {@code name[2]}. */
  private static List<String> distinct(List<String> cells) {
    Set<String> taken = new HashSet<>(FieldNames.BUILT_IN);
    List<String> names = new ArrayList<>();
    for (String cell : cells) {
      String base = cell.isBlank() ? "c" + (names.size() + 1) : cell.strip();
      String name = base;
      for (int repeat = 2; !taken.add(name); repeat++) {
        name = base + "[" + repeat + "]";
      }
      names.add(name);
    }
    return names;
  }
}
