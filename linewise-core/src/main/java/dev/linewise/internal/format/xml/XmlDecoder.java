package dev.linewise.internal.format.xml;

import static javax.xml.stream.XMLStreamConstants.CDATA;
import static javax.xml.stream.XMLStreamConstants.CHARACTERS;
import static javax.xml.stream.XMLStreamConstants.END_ELEMENT;
import static javax.xml.stream.XMLStreamConstants.START_ELEMENT;

import dev.linewise.internal.format.Batch;
import dev.linewise.internal.format.Column;
import dev.linewise.internal.format.markup.FieldPath;
import dev.linewise.internal.format.markup.FieldPath.Step;
import dev.linewise.internal.format.markup.RecordTags;
import dev.linewise.internal.format.markup.TextMatches;
import dev.linewise.internal.format.parse.PartDecoder;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.xml.stream.XMLStreamException;
import org.codehaus.stax2.XMLStreamReader2;
import org.jspecify.annotations.Nullable;

/** Follows the paths of all fields at once through the parser's events. */
final class XmlDecoder implements PartDecoder {
  /** A step that the paths of some fields share. */
  private static final class Node {
    final Step step;
    final Map<String, List<Node>> elements = new HashMap<>();
    final Map<String, List<Node>> attributes = new HashMap<>();
    final List<TextMatches> fields = new ArrayList<>();
    int matches;

    Node(Step step) {
      this.step = step;
    }
  }

  private final XmlBatchParser parser;
  private final Node root = new Node(new Step(".", false, 1));
  private final List<Node> nodes = new ArrayList<>();
  private final TextMatches[] values;
  private final @Nullable TextMatches tag;

  /** The nodes that each open element has reached, outermost first. */
  private final List<Node> reached = new ArrayList<>();

  /** The text so far inside the outermost open element whose text is wanted. */
  private final StringBuilder text = new StringBuilder();

  private Batch batch = new Batch();

  XmlDecoder(XmlSyntax syntax, List<String> fields) {
    parser = new XmlBatchParser(syntax);
    values = new TextMatches[fields.size()];
    int tagIndex = fields.indexOf(RecordTags.FIELD);
    for (int i = 0; i < values.length; i++) {
      FieldPath path = FieldPath.of(fields.get(i));
      values[i] = new TextMatches(path);
      if (i != tagIndex) {
        Node node = root;
        for (Step step : path.steps()) {
          node = child(node, step);
        }
        node.fields.add(values[i]);
      }
    }
    tag = tagIndex < 0 ? null : values[tagIndex];
  }

  @Override
  public void decode(Batch batch, BitSet records, Column[] columns) {
    this.batch = batch;
    parser.parse(batch, records, (xml, record) -> readRecord(xml, record, columns));
  }

  private Node child(Node parent, Step step) {
    List<Node> named =
        (step.attribute() ? parent.attributes : parent.elements)
            .computeIfAbsent(step.name(), name -> new ArrayList<>());
    for (Node node : named) {
      if (node.step.equals(step)) {
        return node;
      }
    }
    Node node = new Node(step);
    named.add(node);
    nodes.add(node);
    return node;
  }

  private void readRecord(XMLStreamReader2 xml, int record, Column[] columns)
      throws XMLStreamException {
    for (Node node : nodes) {
      node.matches = 0;
    }
    for (TextMatches value : values) {
      value.clear();
    }
    if (tag != null) {
      tag.add(batch, xml.getPrefixedName());
    }
    reached.clear();
    reached.add(root);
    readElement(xml, 0, 1, false);
    for (int i = 0; i < values.length; i++) {
      values[i].store(batch, columns[i], record);
    }
  }

  /** Reads up to the end of an element, which has reached the nodes from {@code first} on. */
  private void readElement(XMLStreamReader2 xml, int first, int depth, boolean inWantedText)
      throws XMLStreamException {
    XmlBatchParser.checkDepth(depth);
    int end = reached.size();
    boolean wanted = false;
    for (int i = first; i < end; i++) {
      Node node = reached.get(i);
      wanted |= wantsMore(node);
      if (!node.attributes.isEmpty()) {
        readAttributes(xml, node);
      }
    }
    if (!inWantedText) {
      text.setLength(0);
    }
    int textStart = text.length();
    for (int event = xml.next(); event != END_ELEMENT; event = xml.next()) {
      if (event == START_ELEMENT) {
        for (int i = first; i < end; i++) {
          reach(reached.get(i).elements.get(xml.getPrefixedName()));
        }
        readElement(xml, end, depth + 1, inWantedText || wanted);
        leave(end);
      } else if ((inWantedText || wanted) && (event == CHARACTERS || event == CDATA)) {
        text.append(xml.getText());
      }
    }
    if (wanted) {
      give(first, text.substring(textStart));
    }
  }

  private void readAttributes(XMLStreamReader2 xml, Node element) {
    int end = reached.size();
    for (int i = 0, count = XmlBatchParser.attributeCount(xml); i < count; i++) {
      reach(element.attributes.get(XmlBatchParser.attributeName(xml, i)));
      if (reached.size() > end) {
        give(end, XmlBatchParser.attributeValue(xml, i));
        leave(end);
      }
    }
  }

  private void reach(@Nullable List<Node> named) {
    for (int i = 0; named != null && i < named.size(); i++) {
      Node node = named.get(i);
      if (node.step.keeps(++node.matches)) {
        reached.add(node);
      }
    }
  }

  private void leave(int first) {
    for (int i = reached.size() - 1; i >= first; i--) {
      reached.remove(i);
    }
  }

  private void give(int first, String value) {
    for (int i = first; i < reached.size(); i++) {
      for (TextMatches field : reached.get(i).fields) {
        field.add(batch, value);
      }
    }
  }

  /** The fields of one node have the same path, so the first speaks for all. */
  private static boolean wantsMore(Node node) {
    return !node.fields.isEmpty() && node.fields.get(0).wantsMore();
  }
}
