package dev.linewise.internal.format.text;

import dev.linewise.Option;
import dev.linewise.ReadOptions;
import dev.linewise.internal.bytes.Wire;
import dev.linewise.internal.format.Delimiters;
import dev.linewise.internal.format.FieldDecoder;
import dev.linewise.internal.format.Fields;
import dev.linewise.internal.format.Format;
import dev.linewise.internal.format.LineRules;
import dev.linewise.internal.format.LineScanner;
import dev.linewise.internal.format.Preamble;
import dev.linewise.internal.format.RecordScanner;
import dev.linewise.internal.format.Syntax;
import java.util.List;
import java.util.Map;

/** A line divided at its first delimiter; without one it is all key. */
public final class KvFormat extends Format {
  private static final String KEY = "key";
  private static final String VALUE = "value";
  private static final Fields FIELDS =
      new Fields(List.of(KEY, VALUE), VALUE, "check the name, or set {format}");

  public KvFormat() {
    super("kv", List.of(".kv"), Option.COMMENT, Option.SKIP_BLANK, Option.DELIMITER);
  }

  @Override
  public Fields fields(ReadOptions options) {
    return FIELDS;
  }

  @Override
  public Syntax open(Preamble top, ReadOptions options) {
    return new KvSyntax(options);
  }

  @Override
  public Syntax restore(Wire.Reader findings, ReadOptions options) {
    return new KvSyntax(options);
  }

  private static final class KvSyntax extends Syntax {
    private final String delimiter;

    KvSyntax(ReadOptions options) {
      super(options, LineRules.of(options, true), FIELDS);
      delimiter = Delimiters.of(options, "\t");
    }

    @Override
    public RecordScanner scanner() {
      return new LineScanner(lines());
    }

    @Override
    public FieldDecoder decoder(List<String> names) {
      return new KvDecoder(delimiter, names.indexOf(KEY), names.indexOf(VALUE));
    }

    @Override
    public Map<String, String> describe() {
      return Map.of("delimiter", delimiter);
    }
  }
}
