package dev.linewise.internal.format.json;

import dev.linewise.Option;
import dev.linewise.ReadOptions;
import dev.linewise.internal.bytes.Wire;
import dev.linewise.internal.format.Fields;
import dev.linewise.internal.format.Format;
import dev.linewise.internal.format.LineRules;
import dev.linewise.internal.format.Preamble;
import dev.linewise.internal.format.RecordScanner;
import dev.linewise.internal.format.Syntax;
import dev.linewise.internal.format.path.TopKeys;
import java.util.List;

/** One JSON value on each line. */
public final class JsonLinesFormat extends Format {
  public JsonLinesFormat() {
    super(
        "jsonl",
        List.of(".jsonl", ".ndjson"),
        Option.COMMENT,
        Option.SKIP_BLANK,
        Option.NON_FINITE,
        Option.EXPLODE,
        Option.VERBATIM);
  }

  @Override
  public Fields fields(ReadOptions options) {
    return Fields.PER_RECORD;
  }

  @Override
  public Syntax open(Preamble top, ReadOptions options) {
    JsonSyntax syntax = new JsonLinesSyntax(options, TopKeys.NONE_KNOWN);
    if (!options.isTrue(Option.VERBATIM)) {
      JsonTop.refuseOtherLayouts(top, syntax);
    }
    return new JsonLinesSyntax(options, TopKeys.atTop(top, syntax));
  }

  @Override
  public Syntax restore(Wire.Reader findings, ReadOptions options) {
    return syntax(options, TopKeys.read(findings));
  }

  public static JsonSyntax syntax(ReadOptions options, TopKeys keys) {
    return new JsonLinesSyntax(options, keys);
  }

  private static final class JsonLinesSyntax extends JsonSyntax {
    JsonLinesSyntax(ReadOptions options, TopKeys keys) {
      super(options, LineRules.of(options, true), keys);
    }

    @Override
    public RecordScanner scanner() {
      return new JsonLinesScanner(this);
    }

    @Override
    protected String adviceOnBrokenValue() {
      return JsonLinesScanner.ADVICE;
    }

    @Override
    protected void writeFraming(Wire.Writer out) {
      out.flag(options().isTrue(Option.NON_FINITE));
    }
  }
}
