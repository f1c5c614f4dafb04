package dev.linewise.internal.format.pseudoxml;

import dev.linewise.Option;
import dev.linewise.ReadOptions;
import dev.linewise.UsageException;
import dev.linewise.internal.format.FieldDecoder;
import dev.linewise.internal.format.FieldFinder;
import dev.linewise.internal.format.RecordScanner;
import dev.linewise.internal.format.Syntax;
import dev.linewise.internal.format.markup.TagFormat;
import java.util.List;

/** From a start tag to its end tag, in any letter case. All else is literal text. */
public final class PseudoXmlFormat extends TagFormat {
  @Override
  public String name() {
    return "pseudo-xml";
  }

  @Override
  public List<String> suffixes() {
    return List.of();
  }

  @Override
  public void check(ReadOptions options) {
    if (!options.isSet(Option.TAG)) {
      throw new UsageException("pseudo-xml needs tag, the name of the tag around each record");
    }
    super.check(options);
  }

  @Override
  public RecordScanner scanner(Syntax syntax) {
    return new PseudoXmlScanner(syntax);
  }

  @Override
  public FieldDecoder decoder(Syntax syntax, List<String> fields) {
    return new PseudoXmlDecoder(syntax, fields);
  }

  @Override
  public FieldFinder fieldFinder(Syntax syntax) {
    return new PseudoXmlFieldFinder(syntax);
  }
}
