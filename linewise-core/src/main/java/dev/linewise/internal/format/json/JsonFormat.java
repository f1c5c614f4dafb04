package dev.linewise.internal.format.json;

import dev.linewise.Option;
import dev.linewise.ReadOptions;
import dev.linewise.internal.bytes.Window;
import dev.linewise.internal.bytes.Wire;
import dev.linewise.internal.format.Fields;
import dev.linewise.internal.format.Format;
import dev.linewise.internal.format.LineRules;
import dev.linewise.internal.format.Preamble;
import dev.linewise.internal.format.RecordScanner;
import dev.linewise.internal.format.Syntax;
import dev.linewise.internal.format.path.TopKeys;
import dev.linewise.internal.problem.Problem;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;

/**
 * JSON however it is laid out. The records are the elements of an array, or the values at the top.
 */
public final class JsonFormat extends Format {
  private final Format lines = new JsonLinesFormat();

  public JsonFormat() {
    super(
        "json",
        List.of(".json", ".geojson"),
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
    if (top.isJsonLines()) {
      return lines.open(preamble, options);
    }
    Document document = top.read();
    JsonSyntax syntax = new DocumentSyntax(options, TopKeys.NONE_KNOWN, document);
    return new DocumentSyntax(options, TopKeys.atTop(preamble, syntax), document);
  }

  @Override
  public Syntax restore(Wire.Reader findings, ReadOptions options) {
    TopKeys keys = TopKeys.read(findings);
    return findings.hasMore()
        ? new DocumentSyntax(options, keys, Document.read(findings))
        : JsonLinesFormat.syntax(options, keys);
  }

  /**
   * The paths that {@code records} could name, if a file's records are its top-level values.
   *
   * @param top gives the first bytes of its data, of which it is told the number
   */
  public static List<String> arraysInRecord(Syntax syntax, IntFunction<Window> top) {
    if (!(syntax instanceof DocumentSyntax json) || json.document.path().steps() != null) {
      return List.of();
    }
    // Opening a small file looks for none, since a job may have very many.
    List<String> known = json.document.arrays();
    return known.isEmpty()
        ? RecordsPath.names(RecordsPath.nearTop(top.apply(DocumentTop.SAMPLE)))
        : known;
  }

  private static final class DocumentSyntax extends JsonSyntax {
    private final Document document;

    DocumentSyntax(ReadOptions options, TopKeys keys, Document document) {
      super(options, LineRules.everyLine(options), keys);
      this.document = document;
    }

    @Override
    public RecordScanner scanner() {
      return new DocumentScanner(document, options());
    }

    @Override
    public Problem located(long offset, Problem problem) {
      return problem.atOffset(offset);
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
      super.writeFindings(out);
      document.write(out);
    }

    @Override
    protected void writeFraming(Wire.Writer out) {
      document.path().write(out.flag(document.mayBeLines()).flag(document.isGeoJson()));
    }
  }
}
