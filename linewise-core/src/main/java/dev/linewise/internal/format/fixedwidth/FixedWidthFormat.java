package dev.linewise.internal.format.fixedwidth;

import dev.linewise.Option;
import dev.linewise.ReadOptions;
import dev.linewise.internal.bytes.Wire;
import dev.linewise.internal.format.FieldDecoder;
import dev.linewise.internal.format.Fields;
import dev.linewise.internal.format.Format;
import dev.linewise.internal.format.LineRules;
import dev.linewise.internal.format.Preamble;
import dev.linewise.internal.format.RecordScanner;
import dev.linewise.internal.format.ShortRows;
import dev.linewise.internal.format.Syntax;
import java.util.List;

/** Lines whose columns each have a fixed number of characters. */
public final class FixedWidthFormat implements Format {
  @Override
  public String name() {
    return "fixed-width";
  }

  @Override
  public List<String> suffixes() {
    return List.of();
  }

  @Override
  public List<Option> options() {
    return List.of(Option.WIDTHS, Option.SHORT_ROWS, Option.COMMENT, Option.SKIP_BLANK);
  }

  @Override
  public boolean isImpliedBy(ReadOptions options) {
    return options.isSet(Option.WIDTHS);
  }

  @Override
  public void check(ReadOptions options) {
    Widths.of(options);
  }

  @Override
  public Fields fields(ReadOptions options) {
    return Widths.of(options).fields();
  }

  @Override
  public Syntax open(Preamble top, ReadOptions options) {
    return new FixedWidthSyntax(options, Widths.of(options));
  }

  @Override
  public Syntax restore(Wire.Reader findings, ReadOptions options) {
    return new FixedWidthSyntax(options, Widths.of(options));
  }

  private static final class FixedWidthSyntax extends Syntax {
    private final Widths widths;
    private final boolean pads;
    private final boolean raw;

    FixedWidthSyntax(ReadOptions options, Widths widths) {
      super(options, LineRules.of(options, true), widths.fields());
      this.widths = widths;
      pads = ShortRows.of(options) == ShortRows.PAD;
      raw = options.hasRawCharset();
    }

    @Override
    public RecordScanner scanner() {
      return new FixedWidthScanner(lines(), widths.total(), pads, raw);
    }

    @Override
    public FieldDecoder decoder(List<String> names) {
      return new FixedWidthDecoder(widths, names, raw);
    }

    @Override
    protected void writeFraming(Wire.Writer out) {
      out.number(widths.total()).flag(pads).flag(raw);
    }
  }
}
