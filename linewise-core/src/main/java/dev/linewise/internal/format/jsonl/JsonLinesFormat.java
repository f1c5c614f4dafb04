package dev.linewise.internal.format.jsonl;

import dev.linewise.ReadOptions;
import dev.linewise.internal.format.Dialect;
import dev.linewise.internal.format.FieldDecoder;
import dev.linewise.internal.format.FieldFinder;
import dev.linewise.internal.format.Format;
import dev.linewise.internal.format.Preamble;
import dev.linewise.internal.format.RecordScanner;
import dev.linewise.internal.format.Syntax;
import dev.linewise.internal.format.parse.ShapeCache;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One JSON value on each line. */
public final class JsonLinesFormat implements Format {
  @Override
  public String name() {
    return "jsonl";
  }

  @Override
  public List<String> suffixes() {
    return List.of(".jsonl", ".ndjson", ".json");
  }

  @Override
  public Dialect readPreamble(Preamble preamble, ReadOptions options) {
    JsonTop.refuseOtherLayouts(preamble, new Syntax(this, options, Dialect.NONE));
    return Dialect.NONE;
  }

  @Override
  public RecordScanner scanner(Syntax syntax) {
    return new JsonLinesScanner(syntax);
  }

  @Override
  public @Nullable List<String> fixedFields(Syntax syntax) {
    return null;
  }

  @Override
  public FieldDecoder decoder(Syntax syntax, List<String> fields) {
    JsonDecoder parser = new JsonDecoder(fields);
    return new ShapeCache(syntax, parser, parser.outliner(), new JsonValues());
  }

  @Override
  public FieldFinder fieldFinder(Syntax syntax) {
    return new JsonFieldFinder();
  }
}
