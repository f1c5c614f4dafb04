package dev.linewise.internal.format.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.linewise.Option;
import dev.linewise.ReadOptions;
import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.bytes.Texts;
import dev.linewise.internal.bytes.Window;
import dev.linewise.internal.format.Frames;
import dev.linewise.internal.format.LineRules;
import dev.linewise.internal.format.LineScanner;
import dev.linewise.internal.format.Preamble;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Finds the delimiter of a file for which none is set. */
final class FileDelimiter {
  static final List<String> USUAL = List.of(",", ";", "\t", "|");

  private static final byte[] SPREADSHEET_HINT = "sep=".getBytes(UTF_8);

  private FileDelimiter() {}

  /** Consumes a first line such as {@code sep=;}, which tells spreadsheets the delimiter. */
  static String declared(Preamble preamble) {
    Window top = preamble.peek(SPREADSHEET_HINT.length + 4);
    int delimiter = top.from + SPREADSHEET_HINT.length;
    if (!Bytes.startsWith(top.bytes, top.from, top.to - 2, SPREADSHEET_HINT)) {
      return "";
    }
    String declared = Bytes.string(top.bytes, delimiter, delimiter + 1);
    int next =
        new LineScanner(LineRules.everyLine(ReadOptions.defaults()))
            .guess(top.bytes, top.from, top.limit(), true);
    byte after = top.bytes[delimiter + 1];
    if (!USUAL.contains(declared) || (after != '\n' && after != '\r') || next < 0) {
      return "";
    }
    preamble.consume(next);
    return declared;
  }

  /**
   * The one of the usual delimiters that the first row has outside quotes; empty if none. A space
   * is added if one follows it every time. The syntax has no delimiter.
   */
  static String used(Preamble preamble, CsvSyntax syntax) {
    ReadOptions options = syntax.options();
    Frames frames = new Frames();
    List<String> used = new ArrayList<>();
    // With no delimiter, this finds the first line that holds anything.
    Window top = preamble.peek(new LineScanner(syntax.lines()), 1, frames);
    int skipped = frames.count == 0 ? 0 : frames.starts[0] - top.from;
    int lineEnds = frames.lines[0];
    CsvRules rules = new CsvRules(syntax);
    LineScanner lines = new LineScanner(syntax.lines());
    long longest = skipped + options.number(Option.MAX_RECORD_SIZE);
    boolean quoted = false;
    boolean cellStart = true;
    Set<String> unspaced = new HashSet<>(Set.of("\t"));
    for (int i = skipped; frames.count > 0 && i < longest; i++) {
      top = preamble.peek(i + 2);
      int at = top.from + i;
      if (at >= top.to || (!quoted && lines.endsLine(top.bytes, at))) {
        break;
      }
      String found = String.valueOf((char) top.bytes[at]);
      boolean delimiter = !quoted && USUAL.contains(found);
      if (quoted && rules.escapesNext(top.bytes, at)) {
        i++;
      } else if (top.bytes[at] == rules.quote) {
        quoted = !quoted && cellStart;
      } else if (delimiter && !used.contains(found)) {
        used.add(found);
      }
      if (delimiter && top.bytes[at + 1] != ' ') {
        unspaced.add(found);
      }
      cellStart = delimiter || (cellStart && found.equals(" "));
    }
    if (options.is(Option.DECIMAL, ",")
        && (used.size() > 1 || options.is(Option.HEADER, "false"))) {
      used.remove(",");
    }
    if (used.size() > 1) {
      throw preamble.error(
          lineEnds,
          "the first row has several possible delimiters, "
              + Texts.listed(used)
              + "; set delimiter, or skip-lines if this is a title");
    }
    return used.isEmpty() ? "" : used.get(0) + (unspaced.contains(used.get(0)) ? "" : " ");
  }
}
