package dev.linewise.internal.format.xml;

import static dev.linewise.internal.column.Tree.NONE;
import static dev.linewise.internal.format.xml.XmlChars.HIGH_LEAD;

import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.bytes.Stops;
import dev.linewise.internal.column.ValueKind;
import dev.linewise.internal.format.path.Name;
import dev.linewise.internal.format.path.PathNotation;
import dev.linewise.internal.format.path.RecordLayouts;
import dev.linewise.internal.format.path.RecordLayouts.Slot;
import dev.linewise.internal.format.path.TreeParser;
import dev.linewise.internal.problem.ProblemException;
import dev.linewise.internal.problem.Texts;
import java.util.HashSet;
import java.util.Set;

/**
 * Reads one element by XML 1.0, without namespaces: a prefix is part of a name. Each method takes
 * the place where its part starts and returns the place after it. A node is {@link Tree#NONE} where
 * none is wanted.
 */
final class XmlParser extends TreeParser implements RecordLayouts.Values {
  private final Stops inText = new Stops('<', '&', '>', HIGH_LEAD);
  private final Stops inDoubleQuotes = new Stops('<', '&', '"', HIGH_LEAD);
  private final Stops inSingleQuotes = new Stops('<', '&', '\'', HIGH_LEAD);
  private final Entities entities;

  /** The attributes of one tag whose names are not remembered, and the number of that tag. */
  private Set<String> otherAttributes = new HashSet<>();

  private long tagOfOthers;
  private long tagsRead;

  /** Where the name ends that {@link #name} found last. */
  private int nameEnd;

  XmlParser(Entities entities) {
    super(new XmlTree(entities), PathNotation.XML);
    this.entities = entities;
  }

  static ProblemException malformed(String reason) {
    return ProblemException.malformed("malformed XML: " + reason, XmlFormat.ADVICE);
  }

  @Override
  protected int endOfTagName(byte[] bytes, int from) {
    return Tag.endOfFound(bytes, from);
  }

  @Override
  protected void parse(byte[] bytes, int from, Name record, int node) {
    // The scanner has compared this name with the tag option.
    int end = endOfTagName(bytes, from + 1);
    tree.setName(node, from + 1, end);
    end = element(bytes, from + 1, end, record, node, 1);
    if (end != limit) {
      throw expected("the end of the record", bytes, end);
    }
  }

  @Override
  protected void begin(int size) {
    entities.beginRecord(size);
  }

  @Override
  public int endOfPlain(byte[] bytes, int at, Slot slot) {
    // An attribute's own quote is before it.
    int stop = (slot == Slot.QUOTED ? inQuotes(bytes[at - 1]) : inText).next(bytes, at);
    boolean plain =
        slot == Slot.QUOTED
            ? bytes[stop] == bytes[at - 1]
            : bytes[stop] == '<' && bytes[stop + 1] == '/';
    return plain ? stop : ~stop;
  }

  @Override
  public int endOfEscaped(byte[] bytes, int at, int from, Slot slot) {
    return slot == Slot.QUOTED ? closingQuote(bytes, from, bytes[at - 1]) : nextTag(bytes, from);
  }

  @Override
  public boolean spansLines() {
    return true;
  }

  @Override
  public ValueKind kindOfValue(byte[] bytes, int at, Slot slot) {
    return slot == Slot.QUOTED ? ValueKind.ATTRIBUTE : ValueKind.ELEMENT;
  }

  /** Reads an element whose name is {@code [from, to)}. */
  private int element(byte[] bytes, int from, int to, Name owner, int node, int depth) {
    checkDepth(depth);
    int at = bytes[to] == '>' ? to : attributes(bytes, to, owner.attributes(), node);
    if (bytes[at] == '/') {
      set(node, ValueKind.ELEMENT, at, at, false);
      return at + 2;
    }
    int start = at + 1;
    int plainEnd = textStop(bytes, start);
    at = plainEnd;
    if (bytes[at] != '<' || bytes[at + 1] != '/') {
      at = content(bytes, at, owner, node, depth);
    }
    set(node, ValueKind.ELEMENT, start, at, at != plainEnd);
    int end = at + 2 + (to - from);
    if (end < limit && bytes[end] == '>' && Bytes.areSame(bytes, from, at + 2, to - from)) {
      return end + 1;
    }
    return unusualEndTag(bytes, at, from, to);
  }

  /** Reads on inside an element, up to its end tag. */
  private int content(byte[] bytes, int from, Name owner, int node, int depth) {
    Name previous = owner.opening();
    int at = from;
    while (true) {
      at = bytes[at] == '<' && !Markup.isAt(bytes, at) ? at : nextTag(bytes, at);
      int start = at + 1;
      Name name = previous.next;
      int end;
      if (bytes[start] == '/') {
        return at;
      } else if (name != null
          && name.isAt(bytes, start)
          && Tag.endsName(bytes[start + name.length()])) {
        end = start + name.length();
      } else {
        name = name(bytes, start, owner, previous, "");
        end = nameEnd;
      }
      int child = name.label == 0 ? NONE : tree.add(node, name.label, start, end);
      at = element(bytes, start, end, name, child, depth + 1);
      previous = name;
    }
  }

  /** Reads the rest of a start tag. Returns the place of its {@code >} or {@code />}. */
  private int attributes(byte[] bytes, int from, Name owner, int node) {
    long tag = ++tagsRead;
    Name previous = owner.opening();
    for (int at = from; ; ) {
      int start = skipSpace(bytes, at);
      Name name = previous.next;
      int end;
      if (bytes[start] == '>' || (bytes[start] == '/' && bytes[start + 1] == '>')) {
        return start;
      } else if (start == at) {
        throw expected("a space or the end of the tag", bytes, at);
      } else if (name != null && name.isAt(bytes, start) && bytes[start + name.length()] == '=') {
        end = start + name.length();
      } else {
        name = name(bytes, start, owner, previous, "@");
        end = nameEnd;
      }
      if (name.length() == 0 ? isRepeated(bytes, start, end, tag) : name.lastSeen == tag) {
        throw malformed(
            "a tag has the attribute " + Texts.quoted(Bytes.string(bytes, start, end)) + " twice");
      }
      name.lastSeen = tag;
      at =
          attributeValue(
              bytes, end, name.label == 0 ? NONE : tree.add(node, name.label, start, end));
      previous = name;
    }
  }

  private int attributeValue(byte[] bytes, int from, int node) {
    int equals = skipSpace(bytes, from);
    int open = bytes[equals] == '=' ? skipSpace(bytes, equals + 1) : equals;
    byte quote = bytes[open];
    if (open == equals || (quote != '"' && quote != '\'')) {
      throw expected("= and a value in quotes", bytes, open);
    }
    int plainEnd = inQuotes(quote).next(bytes, open + 1);
    int close = bytes[plainEnd] == quote ? plainEnd : closingQuote(bytes, plainEnd, quote);
    set(node, ValueKind.ATTRIBUTE, open + 1, close, close != plainEnd);
    return close + 1;
  }

  private int closingQuote(byte[] bytes, int from, byte quote) {
    int at = from;
    while (bytes[at] != quote) {
      if (bytes[at] == '<') {
        throw expected("a closing quote, or &lt; for <,", bytes, at);
      }
      at = inQuotes(quote).next(bytes, special(bytes, at));
    }
    return at;
  }

  private Stops inQuotes(byte quote) {
    return quote == '"' ? inDoubleQuotes : inSingleQuotes;
  }

  /** Finds a name that was not the first guess. An attribute's is marked with {@code @}. */
  private Name name(byte[] bytes, int start, Name owner, Name previous, String mark) {
    nameEnd = Tag.nameEnd(bytes, start, limit);
    Name name = owner.find(bytes, start, nameEnd);
    if (name == null) {
      String text = Bytes.string(bytes, start, nameEnd);
      if (!XmlChars.isName(text)) {
        throw expected(
            mark.isEmpty() ? "a name, or &lt; for <," : "a name",
            bytes,
            mark.isEmpty() ? start - 1 : start);
      }
      name = owner.add(bytes, start, nameEnd, mark + text);
    }
    previous.precede(name);
    return name;
  }

  private boolean isRepeated(byte[] bytes, int start, int end, long tag) {
    if (tag != tagOfOthers) {
      tagOfOthers = tag;
      otherAttributes = new HashSet<>();
    }
    return !otherAttributes.add(Bytes.string(bytes, start, end));
  }

  /** The first byte of a text that needs a closer look. */
  private int textStop(byte[] bytes, int from) {
    return inText.next(bytes, from);
  }

  /** Passes texts, comments, CDATA sections and instructions. */
  private int nextTag(byte[] bytes, int from) {
    int at = textEnd(bytes, from);
    while (Markup.isAt(bytes, at)) {
      at = textEnd(bytes, markup(bytes, at));
    }
    return at;
  }

  private int textEnd(byte[] bytes, int from) {
    int at = skipSpace(bytes, from);
    at = bytes[at] == '<' ? at : textStop(bytes, at);
    while (bytes[at] != '<') {
      if (bytes[at] == '>' && bytes[at - 1] == ']' && bytes[at - 2] == ']') {
        throw malformed("]]> must be written as ]]&gt; in a text");
      }
      at = textStop(bytes, bytes[at] == '>' ? at + 1 : special(bytes, at));
    }
    return at;
  }

  /** Passes a reference, a control byte or a {@link XmlChars#HIGH_LEAD}. */
  private int special(byte[] bytes, int at) {
    if (bytes[at] == '&') {
      return entities.check(bytes, at);
    } else if (!XmlChars.isAllowed(bytes, at)) {
      throw expected("a character that XML allows", bytes, at);
    }
    return at + 1;
  }

  /** Passes a comment, a CDATA section or a processing instruction. */
  private int markup(byte[] bytes, int start) {
    int end = Markup.end(bytes, start, limit);
    if (end <= start + 1 || !Markup.isWellFormed(bytes, start, end)) {
      throw expected("a well-formed comment, CDATA section or instruction", bytes, start);
    }
    int forbidden = XmlChars.firstForbidden(bytes, start, end);
    return forbidden < end ? special(bytes, forbidden) : end;
  }

  /** Reads an end tag that is not just the name {@code [from, to)} in its brackets. */
  private int unusualEndTag(byte[] bytes, int start, int from, int to) {
    int end = start + 2 + (to - from);
    if (end < limit && Bytes.areSame(bytes, from, start + 2, to - from)) {
      int close = skipSpace(bytes, end);
      if (bytes[close] == '>') {
        return close + 1;
      }
    }
    throw expected(Texts.quoted("</" + Bytes.string(bytes, from, to) + ">"), bytes, start);
  }

  private ProblemException expected(String what, byte[] bytes, int at) {
    return malformed(
        at >= limit
            ? "a tag or a quote in the record is not closed"
            : "expected " + what + " at " + excerpt(bytes, at));
  }
}
