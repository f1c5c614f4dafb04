package dev.linewise.internal.format.xml;

import dev.linewise.Option;
import dev.linewise.ReadOptions;
import dev.linewise.internal.bytes.Wire;
import dev.linewise.internal.format.Preamble;
import dev.linewise.internal.format.Syntax;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Each outermost element named by {@code tag}. Nothing outside the file is ever read. */
public final class XmlFormat extends TagFormat {
  static final String ADVICE = "for text that only looks like XML, set {format=pseudo-xml}";

  public XmlFormat() {
    super("xml", List.of(".xml"));
  }

  @Override
  protected Syntax openDeclared(Preamble top, ReadOptions options) {
    if (!options.isSet(Option.TAG)) {
      throw XmlTop.missingTag(top, options);
    }
    return new XmlSyntax(options, XmlTop.entities(top));
  }

  @Override
  public Syntax restore(Wire.Reader findings, ReadOptions options) {
    Map<String, String> entities = new LinkedHashMap<>();
    for (int left = findings.count(); left > 0; left--) {
      entities.put(findings.text(), findings.text());
    }
    return new XmlSyntax(options, entities);
  }
}
