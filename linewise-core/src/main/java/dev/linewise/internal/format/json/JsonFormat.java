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
import dev.linewise.internal.format.jsonl.JsonLinesFormat;
import dev.linewise.internal.format.jsonl.JsonSyntax;
import java.util.List;
import java.util.Map;

/**
 * JSON however it is laid out. The records are the elements of an array, or the values at the top.
 */
public final class JsonFormat implements Format {
  private final Format lines = new JsonLinesFormat();

  @Override
  public String name() {
    return "json";
  }

  @Override
  public List<String> suffixes() {
    return List.of(".json", ".geojson");
  }

  /** The first two are for a file that turns out to be JSON Lines. */
  @Override
  public List<Option> options() {
    return List.of(
        Option.COMMENT,
        Option.SKIP_BLANK,
        Option.RECORDS,
        Option.NON_FINITE,
        Option.EXPLODE,
        Option.VERBATIM);
  }

  @Override
  public boolean isImpliedBy(ReadOptions options) {
    return options.isSet(Option.RECORDS);
  }

  @Override
  public Fields fields(ReadOptions options) {
    return Fields.PER_RECORD;
  }

  @Override
  public Syntax open(Preamble preamble, ReadOptions options) {
    DocumentTop top = new DocumentTop(preamble, options);
    return top.isJsonLines()
        ? lines.open(preamble, options)
        : new DocumentSyntax(options, top.read());
  }

  @Override
  public Syntax restore(Wire.Reader findings, ReadOptions options) {
    return findings.hasMore()
        ? new DocumentSyntax(options, Document.read(findings))
        : lines.restore(findings, options);
  }

  private static final class DocumentSyntax extends JsonSyntax {
    private final Document document;

    DocumentSyntax(ReadOptions options, Document document) {
      super(options, LineRules.everyLine(options));
      this.document = document;
    }

    @Override
    public RecordScanner scanner() {
      return new DocumentScanner(document, loneCr());
    }

    @Override
    public String located(long offset, String reason) {
      return atOffset(offset, reason);
    }

    @Override
    public Map<String, String> describe() {
      String name = document.path().name();
      return Map.of(
          "records",
          document.path().steps() == null
              ? "the top-level values"
              : "the elements of " + (name.isEmpty() ? "the top-level array" : name));
    }

    @Override
    protected void writeFindings(Wire.Writer out) {
      document.write(out);
    }

    @Override
    protected void writeFraming(Wire.Writer out) {
      document.path().write(out.flag(document.mayBeLines()));
    }
  }
}
