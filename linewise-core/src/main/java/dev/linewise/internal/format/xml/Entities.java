package dev.linewise.internal.format.xml;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.linewise.Option;
import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.bytes.Texts;
import dev.linewise.internal.bytes.Words;
import dev.linewise.internal.format.markup.Tag;
import dev.linewise.internal.format.parse.Gathered;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.text.StringEscapeUtils;
import org.apache.commons.text.translate.NumericEntityUnescaper;
import org.jspecify.annotations.Nullable;

/**
 * Writes out the file's own entities and HTML's while a record is copied for the parser, which
 * knows only character references and XML's five names.
 */
final class Entities {
  /** How many times its own size a record may gain. */
  private static final int MOST_GROWTH = 50;

  private static final int MOST_LEVELS = 32;
  private static final String NOT_PLAIN = "<";
  private static final Pattern DECLARATION =
      Pattern.compile("<!ENTITY\\s+([^\\s%]+)\\s+(?:\"([^\"]*)\"|'([^']*)')?");
  private static final Tag[] PREDEFINED = {
    new Tag("lt", false),
    new Tag("gt", false),
    new Tag("quot", false),
    new Tag("amp", false),
    new Tag("apos", false)
  };

  /** Padded, like every array that is searched. */
  private final Map<String, byte[]> texts = new HashMap<>();

  private final long maxRecordSize;
  private long allowance;

  Entities(XmlSyntax syntax) {
    maxRecordSize = syntax.options().number(Option.MAX_RECORD_SIZE);
    syntax.entities.forEach((name, text) -> texts.put(name, padded(text)));
  }

  /** If this markup declares a general entity, adds its name and its text to the list. */
  static void declare(String markup, List<String> entities) {
    Matcher entity = DECLARATION.matcher(markup);
    if (entity.lookingAt()) {
      String literal = entity.group(2) != null ? entity.group(2) : entity.group(3);
      entities.add(entity.group(1));
      entities.add(literal == null ? NOT_PLAIN : replacementText(literal));
    }
  }

  /** Appends a record to {@code out}. Returns why it is bad, or null. */
  @Nullable String copy(byte[] bytes, int from, int to, Gathered out) {
    allowance = Math.min((long) MOST_GROWTH * (to - from), maxRecordSize);
    return copy(bytes, from, to, out, 0);
  }

  private @Nullable String copy(byte[] bytes, int from, int to, Gathered out, int level) {
    int copied = from;
    int markupEnd = from;
    int at = Words.indexOf(bytes, from, to, '&');
    for (; at < to; at = Words.indexOf(bytes, at + 1, to, '&')) {
      int end = Tag.nameEnd(bytes, at + 1, to);
      boolean named = end > at + 1 && end < to && bytes[end] == ';';
      if (named ? isPredefined(bytes, at + 1, end) : bytes[at + 1] == '#') {
        continue;
      }
      markupEnd = passMarkup(bytes, markupEnd, at, to);
      if (markupEnd == at) {
        if (!named) {
          // The parser would look for the semicolon in the records that follow.
          return "malformed XML: a bare & must be written as &amp; in XML; " + XmlFormat.ADVICE;
        }
        out.append(bytes, copied, at);
        copied = end + 1;
        String fault = expand(Bytes.string(bytes, at + 1, end), out, level);
        if (fault != null) {
          return fault;
        }
      }
    }
    out.append(bytes, copied, to);
    return null;
  }

  private @Nullable String expand(String name, Gathered out, int level) {
    byte[] text = texts.computeIfAbsent(name, Entities::htmlText);
    int length = text == null ? 0 : text.length - Words.PADDING;
    if (text == null || Words.indexOf(text, 0, length, '<') < length) {
      return "the entity "
          + Texts.quoted("&" + name + ";")
          + (text == null
              ? " is not declared in the file, and an external DTD is never read; "
              : " is external or holds markup, and only plain text is expanded; ")
          + XmlFormat.ADVICE;
    }
    allowance -= length;
    if (allowance < 0 || level == MOST_LEVELS) {
      return "entities refer to themselves, or make the record over "
          + MOST_GROWTH
          + " times as long or longer than max-record-size; to leave them as they are, set format"
          + " to pseudo-xml";
    }
    return copy(text, 0, length, out, level + 1);
  }

  /**
   * Goes from a place outside markup to {@code place}, or past it if it is in a comment or CDATA.
   */
  private static int passMarkup(byte[] bytes, int from, int place, int to) {
    int at = from;
    while (at < place) {
      at = Words.indexOf(bytes, at, place, '<');
      if (at < place) {
        int end = Markup.isAt(bytes, at) ? Markup.end(bytes, at, to) : at + 1;
        at = end < 0 ? to : end;
      }
    }
    return at;
  }

  static boolean isPredefined(byte[] bytes, int from, int to) {
    for (Tag name : PREDEFINED) {
      if (name.is(bytes, from, to)) {
        return true;
      }
    }
    return false;
  }

  private static String replacementText(String literal) {
    try {
      // Quotes are escaped because the text may land in an attribute.
      String text = new NumericEntityUnescaper().translate(literal);
      return text.replace("\"", "&#34;").replace("'", "&#39;").replace(">", "&#62;");
    } catch (IllegalArgumentException noSuchCharacter) {
      return literal; // The parser reports it in the records that use it.
    }
  }

  private static byte @Nullable [] htmlText(String name) {
    String text = StringEscapeUtils.unescapeHtml4("&" + name + ";");
    return text.startsWith("&") ? null : padded(text);
  }

  private static byte[] padded(String text) {
    byte[] bytes = text.getBytes(UTF_8);
    return Arrays.copyOf(bytes, bytes.length + Words.PADDING);
  }
}
