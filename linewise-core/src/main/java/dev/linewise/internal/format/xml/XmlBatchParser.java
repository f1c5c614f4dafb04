package dev.linewise.internal.format.xml;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static javax.xml.stream.XMLStreamConstants.START_ELEMENT;

import com.fasterxml.aalto.UncheckedStreamException;
import com.fasterxml.aalto.stax.InputFactoryImpl;
import dev.linewise.internal.format.Batch;
import dev.linewise.internal.format.parse.Gathered;
import dev.linewise.internal.format.parse.ParserFaults;
import java.io.ByteArrayInputStream;
import java.io.SequenceInputStream;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.stream.XMLStreamException;
import org.codehaus.stax2.XMLStreamReader2;
import org.jspecify.annotations.Nullable;

/**
 * Parses records as the children of one made-up root, and starts anew after each that is malformed.
 *
 * <p>The parser insists that prefixes are declared, and the elements that declare them are out of
 * sight. So the root declares each prefix that the parser has once missed.
 */
final class XmlBatchParser {
  /** Reads one record, from the start of its element to the end. It may be given one twice. */
  interface Visitor {
    void visit(XMLStreamReader2 xml, int record) throws XMLStreamException;
  }

  static final int MOST_PREFIXES = 100;

  /** Attributes that differ only in unbound prefixes are taken for duplicates. */
  private static final Pattern UNBOUND =
      Pattern.compile("^Unbound namespace prefix '([^']+)'|\"([^\":]+):[^\"]+\" \\(index ");

  private final InputFactoryImpl factory = new InputFactoryImpl();
  private final Gathered gathered = new Gathered();
  private final List<String> prefixes = new ArrayList<>();
  private final Entities entities;

  /** The record since whose start the prefixes have been collected, if all are its own. */
  private int ownerOfPrefixes;

  XmlBatchParser(XmlSyntax syntax) {
    entities = new Entities(syntax);
  }

  /** Throws if an element at this depth, the record's own being 1, is too deep. */
  static void checkDepth(int depth) throws XMLStreamException {
    if (depth > ParserFaults.MAX_DEPTH) {
      throw new XMLStreamException(ParserFaults.TOO_DEEP);
    }
  }

  /** The name as written. Declarations of namespaces follow the other attributes. */
  static String attributeName(XMLStreamReader2 xml, int index) {
    int declaration = index - xml.getAttributeCount();
    if (declaration >= 0) {
      String prefix = xml.getNamespacePrefix(declaration);
      return prefix == null || prefix.isEmpty() ? "xmlns" : "xmlns:" + prefix;
    }
    String prefix = xml.getAttributePrefix(index);
    String name = xml.getAttributeLocalName(index);
    return prefix == null || prefix.isEmpty() ? name : prefix + ":" + name;
  }

  static String attributeValue(XMLStreamReader2 xml, int index) {
    int declaration = index - xml.getAttributeCount();
    return declaration < 0 ? xml.getAttributeValue(index) : xml.getNamespaceURI(declaration);
  }

  static int attributeCount(XMLStreamReader2 xml) {
    return xml.getAttributeCount() + xml.getNamespaceCount();
  }

  void parse(Batch batch, BitSet records, Visitor visitor) {
    gather(batch, records);
    ownerOfPrefixes = -1;
    XMLStreamReader2 xml = null;
    int record = records.nextSetBit(0);
    for (; record >= 0 && record < batch.size(); record = records.nextSetBit(record + 1)) {
      try {
        xml = xml != null ? xml : open(record, gathered.lengthFrom(record));
        visitNext(xml, record, visitor);
      } catch (XMLStreamException | UncheckedStreamException e) {
        xml = null;
        int next = records.nextSetBit(record + 1);
        int length = gathered.lengthFrom(record) - (next < 0 ? 0 : gathered.lengthFrom(next));
        String reason = parseAlone(record, length, visitor);
        if (reason != null) {
          batch.reject(record, reason);
        }
      }
    }
  }

  /** Returns why the record is bad, in words that do not depend on its neighbours; else null. */
  private @Nullable String parseAlone(int record, int length, Visitor visitor) {
    while (true) {
      try {
        visitNext(open(record, length), record, visitor);
        return null;
      } catch (XMLStreamException | UncheckedStreamException e) {
        Throwable fault = e instanceof UncheckedStreamException ? e.getCause() : e;
        String message = requireNonNullElse(requireNonNullElse(fault, e).getMessage(), "");
        String prefix = undeclaredPrefix(message);
        if (prefix == null) {
          return reason(message);
        } else if (!declare(prefix, record)) {
          return "the record uses over " + MOST_PREFIXES + " prefixes that it does not declare";
        }
      }
    }
  }

  private static void visitNext(XMLStreamReader2 xml, int record, Visitor visitor)
      throws XMLStreamException {
    int event;
    do {
      event = xml.next();
    } while (event != START_ELEMENT);
    visitor.visit(xml, record);
  }

  private void gather(Batch batch, BitSet records) {
    gathered.clear(batch);
    int record = records.nextSetBit(0);
    for (; record >= 0; record = records.nextSetBit(record + 1)) {
      gathered.begin(record);
      String fault = entities.copy(batch.bytes(), batch.start(record), batch.end(record), gathered);
      if (fault == null) {
        gathered.end();
      } else {
        gathered.drop(record);
        records.clear(record);
        batch.reject(record, fault);
      }
    }
  }

  private XMLStreamReader2 open(int record, int length) throws XMLStreamException {
    StringBuilder root = new StringBuilder("<records");
    for (String prefix : prefixes) {
      root.append(" xmlns:").append(prefix).append("='outside:").append(prefix).append('\'');
    }
    SequenceInputStream document =
        new SequenceInputStream(
            new ByteArrayInputStream(root.append('>').toString().getBytes(UTF_8)),
            new ByteArrayInputStream(gathered.bytes(), gathered.start(record), length));
    XMLStreamReader2 xml = (XMLStreamReader2) factory.createXMLStreamReader(document);
    xml.next();
    return xml;
  }

  private @Nullable String undeclaredPrefix(String message) {
    Matcher unbound = UNBOUND.matcher(message);
    while (unbound.find()) {
      String prefix = requireNonNullElse(unbound.group(1), unbound.group(2));
      if (!prefix.equals("xml") && !prefix.equals("xmlns") && !prefixes.contains(prefix)) {
        return prefix;
      }
    }
    return null;
  }

  /** False if this one record needs too many prefixes. */
  private boolean declare(String prefix, int record) {
    if (prefixes.size() == MOST_PREFIXES && ownerOfPrefixes != record) {
      prefixes.clear();
      ownerOfPrefixes = record;
    }
    return prefixes.size() < MOST_PREFIXES && prefixes.add(prefix);
  }

  private static String reason(String message) {
    if (message.equals(ParserFaults.TOO_DEEP)) {
      return message;
    }
    String fault =
        message.startsWith("Unexpected end-of-input")
            ? "a tag or a quote in the record is not closed"
            : ParserFaults.brief(message.replace("'<''<'", "'<': '<'"));
    return "malformed XML: " + fault + "; " + XmlFormat.ADVICE;
  }
}
