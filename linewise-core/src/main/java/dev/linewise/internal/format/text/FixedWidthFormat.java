package dev.linewise.internal.format.text;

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
import dev.linewise.internal.problem.Problem;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;

/** Lines whose columns each have a fixed number of characters or bytes. */
public final class FixedWidthFormat extends Format {
  public FixedWidthFormat() {
    super(
        "fixed-width",
        List.of(),
        Option.WIDTHS,
        Option.WIDTH_UNIT,
        Option.SHORT_ROWS,
        Option.COMMENT,
        Option.SKIP_BLANK);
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
    if (options.is(Option.WIDTH_UNIT, "bytes") && !Ruler.isCountable(top.charset())) {
      throw top.errorOfFile(
          Problem.malformed(
              "widths in bytes are unsupported for "
                  + top.charset().name()
                  + ", which has bytes that shift its state",
              "set {width-unit=characters}, and count them so"));
    }
    return new FixedWidthSyntax(options, top.charset());
  }

  @Override
  public Syntax restore(Wire.Reader findings, ReadOptions options) {
    return new FixedWidthSyntax(options, Charset.forName(findings.text()));
  }

  private static final class FixedWidthSyntax extends Syntax {
    private final Widths widths;
    private final Charset charset;
    private final boolean pads;
    private final boolean raw;
    private final boolean inBytes;

    FixedWidthSyntax(ReadOptions options, Charset charset) {
      this(options, Widths.of(options), charset);
    }

    private FixedWidthSyntax(ReadOptions options, Widths widths, Charset charset) {
      super(options, LineRules.of(options, true), widths.fields());
      this.widths = widths;
      this.charset = charset;
      pads = ShortRows.of(options) == ShortRows.PAD;
      raw = options.hasRawCharset();
      inBytes = options.is(Option.WIDTH_UNIT, "bytes");
    }

    @Override
    public RecordScanner scanner() {
      return new FixedWidthScanner(lines(), widths, pads, ruler(inBytes), ruler(!inBytes));
    }

    @Override
    public FieldDecoder decoder(List<String> names) {
      return new FixedWidthDecoder(widths, names, ruler(inBytes));
    }

    private Ruler ruler(boolean ofBytes) {
      if (raw) {
        return Ruler.RAW;
      }
      return ofBytes && Ruler.isCountable(charset) ? Ruler.ofBytes(charset) : Ruler.CHARACTERS;
    }

    @Override
    protected void writeFindings(Wire.Writer out) {
      out.text(charset.name());
    }

    @Override
    protected void writeFraming(Wire.Writer out) {
      out.number(widths.total()).flag(pads).flag(raw);
      if (inBytes) {
        // A line is bad if any column ends inside a character.
        Arrays.stream(widths.starts()).forEach(out::number);
      }
    }
  }
}
