package dev.linewise.internal.format.xml;

import dev.linewise.ReadOptions;
import dev.linewise.internal.bytes.Wire;
import dev.linewise.internal.format.RecordScanner;
import dev.linewise.internal.format.path.TreeParser;
import java.util.Map;

/** The syntax of one XML file, with the entities that it declares. */
final class XmlSyntax extends TagSyntax {
  /** The text of each entity, by its name. */
  final Map<String, String> entities;

  XmlSyntax(ReadOptions options, Map<String, String> entities) {
    super(options);
    this.entities = entities;
  }

  @Override
  public RecordScanner scanner() {
    return new XmlScanner(this);
  }

  @Override
  protected TreeParser parser() {
    return new XmlParser(new Entities(this));
  }

  @Override
  protected void writeFindings(Wire.Writer out) {
    out.number(entities.size());
    for (Map.Entry<String, String> entity : entities.entrySet()) {
      out.text(entity.getKey()).text(entity.getValue());
    }
  }
}
