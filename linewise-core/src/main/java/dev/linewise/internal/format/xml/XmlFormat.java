package dev.linewise.internal.format.xml;

import dev.linewise.Option;
import dev.linewise.ReadOptions;
import dev.linewise.internal.format.Dialect;
import dev.linewise.internal.format.FieldDecoder;
import dev.linewise.internal.format.FieldFinder;
import dev.linewise.internal.format.Preamble;
import dev.linewise.internal.format.RecordScanner;
import dev.linewise.internal.format.Syntax;
import dev.linewise.internal.format.markup.TagFormat;
import dev.linewise.internal.format.parse.ShapeCache;
import java.util.List;

/** Each outermost element named by {@code tag}. Nothing outside the file is ever read. */
public final class XmlFormat extends TagFormat {
  static final String ADVICE = "for text that only looks like XML, set format to pseudo-xml";

  @Override
  public String name() {
    return "xml";
  }

  @Override
  public List<String> suffixes() {
    return List.of(".xml");
  }

  /** The dialect's names are the file's own entities: a name, then its text, for each. */
  @Override
  public Dialect readPreamble(Preamble preamble, ReadOptions options) {
    super.readPreamble(preamble, options);
    if (!options.isSet(Option.TAG)) {
      throw XmlTop.missingTag(preamble, options);
    }
    return new Dialect("", XmlTop.entities(preamble));
  }

  @Override
  public RecordScanner scanner(Syntax syntax) {
    return new XmlScanner(syntax);
  }

  @Override
  public FieldDecoder decoder(Syntax syntax, List<String> fields) {
    return new ShapeCache(
        syntax, new XmlDecoder(syntax, fields), new XmlOutliner(fields), new XmlValues());
  }

  @Override
  public FieldFinder fieldFinder(Syntax syntax) {
    return new XmlFieldFinder(syntax);
  }
}
