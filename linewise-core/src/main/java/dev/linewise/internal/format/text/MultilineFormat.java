package dev.linewise.internal.format.text;

import static java.util.Objects.requireNonNullElse;

import dev.linewise.Option;
import dev.linewise.ReadOptions;
import dev.linewise.UsageException;
import dev.linewise.internal.bytes.Window;
import dev.linewise.internal.bytes.Wire;
import dev.linewise.internal.bytes.Words;
import dev.linewise.internal.format.Fields;
import dev.linewise.internal.format.Format;
import dev.linewise.internal.format.LineRules;
import dev.linewise.internal.format.LineScanner;
import dev.linewise.internal.format.Preamble;
import dev.linewise.internal.format.RecordScanner;
import dev.linewise.internal.format.Syntax;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Records of several lines, told apart by a first line, a count or a separator. */
public final class MultilineFormat extends Format {
  private static final int FIRST_LINE_BYTES = 64 << 10;

  public MultilineFormat() {
    super(
        "multiline",
        List.of(),
        Option.COMMENT,
        Option.SKIP_BLANK,
        Option.PATTERN,
        Option.START,
        Option.LINES_PER_RECORD,
        Option.SEPARATOR);
  }

  @Override
  public Fields fields(ReadOptions options) {
    return PatternSyntax.fields(name(), options);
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
  public Syntax open(Preamble preamble, ReadOptions options) {
    String separator = requireNonNullElse(options.text(Option.SEPARATOR), "");
    if (separator.contains("\n") && !separator.contains("\r") && !options.hasRawCharset()) {
      Window top = preamble.peek(FIRST_LINE_BYTES);
      int end = Math.min(top.to, top.from + FIRST_LINE_BYTES);
      int lf = Words.indexOf(top.bytes, top.from, end, '\n');
      if (lf > top.from && lf < end && top.bytes[lf - 1] == '\r') {
        separator = separator.replace("\n", "\r\n");
      }
    }
    int size = (int) options.number(Option.LINES_PER_RECORD);
    byte[] initials =
        size == 0
            ? new byte[0]
            : GroupScanner.initials(preamble, new LineScanner(LineRules.of(options, false)), size);
    return new MultilineSyntax(options, fields(options), separator, initials);
  }

  @Override
  public Syntax restore(Wire.Reader findings, ReadOptions options) {
    return new MultilineSyntax(options, fields(options), findings.text(), findings.bytes());
  }

  private static int rulesIn(ReadOptions options) {
    int rules = 0;
    for (Option rule : List.of(Option.START, Option.LINES_PER_RECORD, Option.SEPARATOR)) {
      rules += options.isSet(rule) ? 1 : 0;
    }
    return rules;
  }

  private static final class MultilineSyntax extends PatternSyntax {
    private final @Nullable String start;
    private final int linesPerRecord;
    private final String separator;
    private final byte[] initials;

    MultilineSyntax(ReadOptions options, Fields fields, String separator, byte[] initials) {
      super(options, fields);
      this.initials = initials;
      this.separator = separator;
      start = options.text(Option.START);
      linesPerRecord = (int) options.number(Option.LINES_PER_RECORD);
    }

    @Override
    public RecordScanner scanner() {
      if (start != null) {
        return new StartScanner(new LineScanner(lines()), start);
      }
      return linesPerRecord > 0
          ? new GroupScanner(new LineScanner(lines()), linesPerRecord, initials)
          : new SeparatorScanner(separator, lines());
    }

    @Override
    public boolean recordsAreWholeLines() {
      return separator.isEmpty();
    }

    @Override
    protected void writeFindings(Wire.Writer out) {
      out.text(separator).bytes(initials);
    }

    @Override
    protected void writeFraming(Wire.Writer out) {
      out.optionalText(start).number(linesPerRecord).text(separator);
    }
  }
}
