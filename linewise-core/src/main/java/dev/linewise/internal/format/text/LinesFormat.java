package dev.linewise.internal.format.text;

import dev.linewise.Option;
import dev.linewise.ReadOptions;
import dev.linewise.internal.bytes.Wire;
import dev.linewise.internal.format.Fields;
import dev.linewise.internal.format.Format;
import dev.linewise.internal.format.LineScanner;
import dev.linewise.internal.format.Preamble;
import dev.linewise.internal.format.RecordScanner;
import dev.linewise.internal.format.Syntax;
import java.util.List;

/** Plain text: a record is a line. */
public final class LinesFormat extends Format {
  public LinesFormat() {
    super("lines", List.of(), Option.COMMENT, Option.SKIP_BLANK, Option.PATTERN);
  }

  @Override
  public Fields fields(ReadOptions options) {
    return PatternSyntax.fields(name(), options);
  }

  @Override
  public Syntax open(Preamble top, ReadOptions options) {
    return new LinesSyntax(options, fields(options));
  }

  @Override
  public Syntax restore(Wire.Reader findings, ReadOptions options) {
    return new LinesSyntax(options, fields(options));
  }

  private static final class LinesSyntax extends PatternSyntax {
    LinesSyntax(ReadOptions options, Fields fields) {
      super(options, fields);
    }

    @Override
    public RecordScanner scanner() {
      return new LineScanner(lines());
    }
  }
}
