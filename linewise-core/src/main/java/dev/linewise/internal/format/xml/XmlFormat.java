package dev.linewise.internal.format.xml;

import dev.linewise.Option;
import dev.linewise.ReadOptions;
import dev.linewise.internal.format.Dialect;
import dev.linewise.internal.format.FieldDecoder;
import dev.linewise.internal.format.FieldFinder;
import dev.linewise.internal.format.Format;
import dev.linewise.internal.format.Preamble;
import dev.linewise.internal.format.RecordScanner;
import dev.linewise.internal.format.Syntax;
import dev.linewise.internal.format.markup.Declaration;
import dev.linewise.internal.format.markup.RecordTags;
import dev.linewise.internal.format.parse.ShapeCache;
import java.nio.charset.Charset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Each outermost element named by {@code tag}. Nothing outside the file is ever read. */
public final class XmlFormat implements Format {
  static final String ADVICE = "for text that only looks like XML, set format to pseudo-xml";

  @Override
  public String name() {
    return "xml";
  }

  @Override
  public List<String> suffixes() {
    return List.of(".xml");
  }

  @Override
  public boolean usesTags() {
    return true;
  }

  @Override
  public void check(ReadOptions options) {
    RecordTags.check(options);
  }

  @Override
  public @Nullable Charset declaredCharset(byte[] head) {
    return Declaration.charset(head);
  }

  /** The dialect's names are the file's own entities: a name, then its text, for each. */
  @Override
  public Dialect readPreamble(Preamble preamble, ReadOptions options) {
    Declaration.refuseUnknownCharset(preamble, options);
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
  public @Nullable List<String> fixedFields(Syntax syntax) {
    return null;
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
