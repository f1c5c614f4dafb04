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
import dev.linewise.internal.format.path.CaseTwins;
import java.util.List;

/** One JSON value on each line. */
public final class JsonLinesFormat implements Format {
  @Override
  public String name() {
    return "jsonl";
  }

  @Override
  public List<String> suffixes() {
    return List.of(".jsonl", ".ndjson");
  }

  @Override
  public List<Option> options() {
    return List.of(
        Option.COMMENT, Option.SKIP_BLANK, Option.NON_FINITE, Option.EXPLODE, Option.VERBATIM);
  }

  @Override
  public Fields fields(ReadOptions options) {
    return Fields.PER_RECORD;
  }

  @Override
  public Syntax open(Preamble top, ReadOptions options) {
    JsonSyntax syntax = new JsonLinesSyntax(options, CaseTwins.NONE_KNOWN);
    if (!options.isTrue(Option.VERBATIM)) {
      JsonTop.refuseOtherLayouts(top, syntax);
    }
    return new JsonLinesSyntax(options, CaseTwins.atTop(top, syntax));
  }

  @Override
  public Syntax restore(Wire.Reader findings, ReadOptions options) {
    return syntax(options, CaseTwins.read(findings));
  }

  public static JsonSyntax syntax(ReadOptions options, CaseTwins twins) {
    return new JsonLinesSyntax(options, twins);
  }

  private static final class JsonLinesSyntax extends JsonSyntax {
    JsonLinesSyntax(ReadOptions options, CaseTwins twins) {
      super(options, LineRules.of(options, true), twins);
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
