package dev.linewise.internal.format.xml;

import static javax.xml.stream.XMLStreamConstants.CDATA;
import static javax.xml.stream.XMLStreamConstants.CHARACTERS;
import static javax.xml.stream.XMLStreamConstants.END_ELEMENT;
import static javax.xml.stream.XMLStreamConstants.START_ELEMENT;

import dev.linewise.Option;
import dev.linewise.internal.format.Batch;
import dev.linewise.internal.format.FieldFinder;
import dev.linewise.internal.format.markup.RecordTags;
import dev.linewise.internal.format.parse.FoundName;
import dev.linewise.internal.format.parse.PartDecoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import javax.xml.stream.XMLStreamException;
import org.codehaus.stax2.XMLStreamReader2;

/**
 * Lists attributes, and elements that have text of their own or nothing else. One that repeats in a
 * record is also listed with {@code [*]}, so that no value is out of reach.
 */
final class XmlFieldFinder implements FieldFinder {
  private final XmlBatchParser parser;
  private final boolean severalTags;
  private final List<FoundName> found = new ArrayList<>();

  XmlFieldFinder(XmlSyntax syntax) {
    parser = new XmlBatchParser(syntax);
    severalTags = syntax.options().list(Option.TAG).size() > 1;
  }

  @Override
  public void find(Batch batch, Set<String> names) {
    FoundName root = FoundName.root("/");
    parser.parse(
        batch,
        PartDecoder.goodRecords(batch),
        (xml, record) -> {
          found.clear();
          if (severalTags) {
            found.add(root.child(RecordTags.FIELD));
          }
          readElement(xml, root, 1);
          FoundName.list(found, record, names);
        });
  }

  private void readElement(XMLStreamReader2 xml, FoundName name, int depth)
      throws XMLStreamException {
    XmlBatchParser.checkDepth(depth);
    int attributes = XmlBatchParser.attributeCount(xml);
    for (int i = 0; i < attributes; i++) {
      found.add(name.child("@" + XmlBatchParser.attributeName(xml, i)));
    }
    boolean bare = depth > 1 && attributes == 0;
    boolean hasText = false;
    for (int event = xml.next(); event != END_ELEMENT; event = xml.next()) {
      if (event == START_ELEMENT) {
        bare = false;
        readElement(xml, name.child(xml.getPrefixedName()), depth + 1);
      } else if (!hasText && (event == CHARACTERS || event == CDATA)) {
        hasText = !xml.isWhiteSpace();
      }
    }
    if (bare || hasText) {
      found.add(name);
    }
  }
}
