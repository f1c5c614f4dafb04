package dev.linewise.internal.format.multiline;

import dev.linewise.Option;
import dev.linewise.ReadOptions;
import dev.linewise.UsageException;
import dev.linewise.internal.bytes.Window;
import dev.linewise.internal.bytes.Words;
import dev.linewise.internal.format.Dialect;
import dev.linewise.internal.format.LineScanner;
import dev.linewise.internal.format.PatternFormat;
import dev.linewise.internal.format.Preamble;
import dev.linewise.internal.format.RecordScanner;
import dev.linewise.internal.format.Syntax;
import java.util.List;

/** Records of several lines, told apart by a first line, a count or a separator. */
public final class MultilineFormat extends PatternFormat {
  private static final int FIRST_LINE_BYTES = 64 << 10;

  @Override
  public String name() {
    return "multiline";
  }

  @Override
  public List<String> suffixes() {
    return List.of();
  }

  @Override
  public boolean isImpliedBy(ReadOptions options) {
    return rulesIn(options) > 0;
  }

  @Override
  public void check(ReadOptions options) {
    if (rulesIn(options) != 1) {
      throw new UsageException(
          "multiline must know where records end; set exactly one of start, lines-per-record and"
              + " separator");
    }
  }

  /** A separator written with LF also fits a file that was saved with CRLF. */
  @Override
  public Dialect readPreamble(Preamble preamble, ReadOptions options) {
    String separator = options.text(Option.SEPARATOR);
    if (separator == null) {
      return Dialect.NONE;
    }
    if (!separator.contains("\r") && !options.is(Option.CHARSET, ReadOptions.RAW_CHARSET)) {
      Window top = preamble.peek(FIRST_LINE_BYTES);
      int end = Math.min(top.to, top.from + FIRST_LINE_BYTES);
      int lf = Words.indexOf(top.bytes, top.from, end, '\n');
      if (lf > top.from && lf < end && top.bytes[lf - 1] == '\r') {
        separator = separator.replace("\n", "\r\n");
      }
    }
    return new Dialect(separator, List.of());
  }

  @Override
  public RecordScanner scanner(Syntax syntax) {
    String start = syntax.options().text(Option.START);
    if (start != null) {
      return new StartScanner(new LineScanner(syntax), start);
    }
    int lines = (int) syntax.options().number(Option.LINES_PER_RECORD);
    return lines > 0
        ? new GroupScanner(new LineScanner(syntax), lines)
        : new SeparatorScanner(syntax);
  }

  private static int rulesIn(ReadOptions options) {
    int rules = 0;
    for (Option rule : List.of(Option.START, Option.LINES_PER_RECORD, Option.SEPARATOR)) {
      rules += options.isSet(rule) ? 1 : 0;
    }
    return rules;
  }
}
