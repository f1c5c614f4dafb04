package dev.linewise.internal.format.kv;

import dev.linewise.ReadOptions;
import dev.linewise.internal.format.Delimiters;
import dev.linewise.internal.format.Dialect;
import dev.linewise.internal.format.FieldDecoder;
import dev.linewise.internal.format.Format;
import dev.linewise.internal.format.LineScanner;
import dev.linewise.internal.format.Preamble;
import dev.linewise.internal.format.RecordScanner;
import dev.linewise.internal.format.Syntax;
import java.util.List;

/** A line cut at its first delimiter; without one it is all key. */
public final class KvFormat implements Format {
  private static final String KEY = "key";
  private static final String VALUE = "value";

  @Override
  public String name() {
    return "kv";
  }

  @Override
  public List<String> suffixes() {
    return List.of(".kv");
  }

  @Override
  public Dialect readPreamble(Preamble preamble, ReadOptions options) {
    return new Dialect(Delimiters.of(options, "\t"), List.of());
  }

  @Override
  public RecordScanner scanner(Syntax syntax) {
    return new LineScanner(syntax);
  }

  @Override
  public List<String> fixedFields(Syntax syntax) {
    return List.of(KEY, VALUE);
  }

  @Override
  public FieldDecoder decoder(Syntax syntax, List<String> fields) {
    return new KvDecoder(syntax.dialect().delimiter(), fields.indexOf(KEY), fields.indexOf(VALUE));
  }

  @Override
  public String defaultValue(Syntax syntax) {
    return VALUE;
  }
}
