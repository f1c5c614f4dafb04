package dev.linewise.internal.format.xml;

import dev.linewise.Option;
import dev.linewise.ReadOptions;
import dev.linewise.UsageException;
import dev.linewise.internal.bytes.Wire;
import dev.linewise.internal.format.Preamble;
import dev.linewise.internal.format.RecordScanner;
import dev.linewise.internal.format.Syntax;
import dev.linewise.internal.format.path.TreeParser;
import java.util.List;

/** From a start tag to its end tag, in any letter case. All else is literal text. */
public final class PseudoXmlFormat extends TagFormat {
  public PseudoXmlFormat() {
    super("pseudo-xml", List.of());
  }

  @Override
  public void check(ReadOptions options) {
    if (!options.isSet(Option.TAG)) {
      throw new UsageException("pseudo-xml needs tag, the name of the tag around each record");
    }
    super.check(options);
  }

  @Override
  protected Syntax openDeclared(Preamble top, ReadOptions options) {
    return new PseudoXmlSyntax(options);
  }

  @Override
  public Syntax restore(Wire.Reader findings, ReadOptions options) {
    return new PseudoXmlSyntax(options);
  }

  private static final class PseudoXmlSyntax extends TagSyntax {
    PseudoXmlSyntax(ReadOptions options) {
      super(options);
    }

    @Override
    public RecordScanner scanner() {
      return new PseudoXmlScanner(this);
    }

    @Override
    protected TreeParser parser() {
      return new PseudoXmlParser(new RecordTags(options(), true));
    }
  }
}
