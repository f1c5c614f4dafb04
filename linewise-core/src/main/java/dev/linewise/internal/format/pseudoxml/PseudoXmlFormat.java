package dev.linewise.internal.format.pseudoxml;

import dev.linewise.Option;
import dev.linewise.ReadOptions;
import dev.linewise.UsageException;
import dev.linewise.internal.format.Dialect;
import dev.linewise.internal.format.FieldDecoder;
import dev.linewise.internal.format.FieldFinder;
import dev.linewise.internal.format.Format;
import dev.linewise.internal.format.Preamble;
import dev.linewise.internal.format.RecordScanner;
import dev.linewise.internal.format.Syntax;
import dev.linewise.internal.format.markup.Declaration;
import dev.linewise.internal.format.markup.RecordTags;
import java.nio.charset.Charset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** From a start tag to its end tag, in any letter case. All else is literal text. */
public final class PseudoXmlFormat implements Format {
  @Override
  public String name() {
    return "pseudo-xml";
  }

  @Override
  public List<String> suffixes() {
    return List.of();
  }

  @Override
  public boolean usesTags() {
    return true;
  }

  @Override
  public void check(ReadOptions options) {
    if (!options.isSet(Option.TAG)) {
      throw new UsageException("pseudo-xml needs tag, the name of the tag around each record");
    }
    RecordTags.check(options);
  }

  @Override
  public @Nullable Charset declaredCharset(byte[] head) {
    return Declaration.charset(head);
  }

  @Override
  public Dialect readPreamble(Preamble preamble, ReadOptions options) {
    Declaration.refuseUnknownCharset(preamble, options);
    return Dialect.NONE;
  }

  @Override
  public RecordScanner scanner(Syntax syntax) {
    return new PseudoXmlScanner(syntax);
  }

  @Override
  public @Nullable List<String> fixedFields(Syntax syntax) {
    return null;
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
