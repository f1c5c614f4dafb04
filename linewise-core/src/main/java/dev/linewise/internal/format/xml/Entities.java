package dev.linewise.internal.format.xml;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.linewise.Option;
import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.bytes.Digits;
import dev.linewise.internal.bytes.Words;
import dev.linewise.internal.problem.ProblemException;
import dev.linewise.internal.problem.Texts;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.text.StringEscapeUtils;
import org.apache.commons.text.translate.NumericEntityUnescaper;

/**
 * Reads references: to characters, and to the entities of XML, of HTML and of the file itself. One
 * thread uses it at a time.
 */
final class Entities {
  /** How many times its own size a record may gain. */
  private static final int MOST_GROWTH = 50;

  private static final int MOST_LEVELS = 32;
  private static final String NOT_PLAIN = "<";
  private static final List<String> PREDEFINED = List.of("lt", "gt", "quot", "amp", "apos");
  private static final String PREDEFINED_TEXTS = "<>\"&'";
  private static final int SLOT_BITS = 7;

  /** Padded, like every array that is searched. */
  private final Map<String, byte[]> declared = new HashMap<>();

  private final Map<String, Integer> characters = new HashMap<>();
  private final long maxRecordSize;
  private long allowance;

  /** Recent references of up to eight bytes that stand for one character, by their first four. */
  private final long[] recentTexts = new long[1 << SLOT_BITS];

  private final int[] recentLengths = new int[1 << SLOT_BITS];
  private final int[] recentCharacters = new int[1 << SLOT_BITS];

  /** The character of the reference that was read last, or -1 for an entity of the file. */
  int character;

  /** The padded text of that entity. */
  byte[] text = {};

  Entities(XmlSyntax syntax) {
    maxRecordSize = syntax.options().number(Option.MAX_RECORD_SIZE);
    for (Map.Entry<String, String> entity : syntax.entities.entrySet()) {
      byte[] bytes = entity.getValue().getBytes(UTF_8);
      declared.put(entity.getKey(), Bytes.padded(bytes));
    }
    for (int i = 0; i < PREDEFINED.size(); i++) {
      declared.remove(PREDEFINED.get(i));
      characters.put(PREDEFINED.get(i), (int) PREDEFINED_TEXTS.charAt(i));
    }
    Arrays.fill(recentTexts, -1);
  }

  /**
   * If this markup declares a general entity, adds its text by its name. The first of a name
   * counts.
   */
  static void declare(String markup, Map<String, String> entities) {
    if (!markup.startsWith("<!ENTITY")) {
      return;
    }
    Matcher entity =
        Pattern.compile("<!ENTITY\\s+([^\\s%]+)\\s+(?:\"([^\"]*)\"|'([^']*)')?").matcher(markup);
    if (entity.lookingAt()) {
      String literal = entity.group(2) != null ? entity.group(2) : entity.group(3);
      entities.putIfAbsent(entity.group(1), literal == null ? NOT_PLAIN : replacementText(literal));
    }
  }

  /** Sets what the entities of a record of this size may add to it. */
  void beginRecord(int size) {
    allowance = Math.min((long) MOST_GROWTH * size, maxRecordSize);
  }

  /**
   * Checks the reference at an {@code &}, and all that it refers to. Returns the place after it.
   *
   * @throws ProblemException if it makes its record bad
   */
  int check(byte[] bytes, int at) {
    int end = read(bytes, at);
    if (character < 0) {
      checkEntity(Bytes.string(bytes, at, end), text, 0);
    }
    return end;
  }

  /** Reads the reference at an {@code &}, and returns the place after it. */
  int read(byte[] bytes, int at) {
    long word = Words.get(bytes, at);
    int slot = ((int) word * 0x9e3779b1) >>> (Integer.SIZE - SLOT_BITS);
    int length = recentLengths[slot];
    if (Words.prefix(word, length) != recentTexts[slot]) {
      return readAny(bytes, at, slot);
    }
    character = recentCharacters[slot];
    return at + length;
  }

  private int readAny(byte[] bytes, int at, int slot) {
    int end = bytes[at + 1] == '#' ? readNumber(bytes, at) : readName(bytes, at);
    if (character >= 0 && end - at <= Long.BYTES) {
      recentTexts[slot] = Words.prefix(Words.get(bytes, at), end - at);
      recentLengths[slot] = end - at;
      recentCharacters[slot] = character;
    }
    return end;
  }

  private int readNumber(byte[] bytes, int start) {
    int radix = bytes[start + 2] == 'x' ? 16 : 10;
    int at = start + (radix == 16 ? 3 : 2);
    int code = 0;
    for (int digit; (digit = Digits.hex(bytes[at])) >= 0 && digit < radix; at++) {
      code = Math.min(code * radix + digit, Character.MAX_CODE_POINT + 1);
    }
    if (bytes[at] != ';' || !XmlChars.isAllowed(code)) {
      String written = Bytes.string(bytes, start, bytes[at] == ';' ? at + 1 : at);
      throw XmlParser.malformed(Texts.quoted(written) + " refers to no character that XML allows");
    }
    character = code;
    return at + 1;
  }

  private int readName(byte[] bytes, int start) {
    int end = Tag.nameEnd(bytes, start + 1, bytes.length);
    if (end == start + 1 || bytes[end] != ';') {
      throw XmlParser.malformed("a bare & must be written as &amp; in XML");
    }
    String name = Bytes.string(bytes, start + 1, end);
    byte[] own = declared.get(name);
    text = own == null ? text : own;
    character = own == null ? namedCharacter(name) : -1;
    return end + 1;
  }

  private int namedCharacter(String name) {
    Integer known = characters.get(name);
    if (known == null) {
      String reference = "&" + name + ";";
      known = StringEscapeUtils.unescapeHtml4(reference).codePointAt(0);
      if (known == '&') {
        throw refusal(reference, "is not declared in the file, and an external DTD is never read");
      }
      characters.put(name, known);
    }
    return known;
  }

  private void checkEntity(String reference, byte[] bytes, int level) {
    int length = bytes.length - Words.PADDING;
    if (Words.indexOf(bytes, 0, length, '<') < length) {
      throw refusal(reference, "is external or holds markup, and only plain text is expanded");
    } else if (XmlChars.firstForbidden(bytes, 0, length) < length) {
      throw refusal(reference, "holds a character that XML does not allow");
    }
    allowance -= length;
    if (allowance < 0 || level == MOST_LEVELS) {
      throw ProblemException.malformed(
          "entities refer to themselves, or make the record over "
              + MOST_GROWTH
              + " times as long or longer than max-record-size",
          "to leave them as they are, set {format=pseudo-xml}");
    }
    for (int at = Words.indexOf(bytes, 0, length, '&'); at < length; ) {
      int end = read(bytes, at);
      if (character < 0) {
        checkEntity(Bytes.string(bytes, at, end), text, level + 1);
      }
      at = Words.indexOf(bytes, end, length, '&');
    }
  }

  private static ProblemException refusal(String reference, String reason) {
    return ProblemException.malformed(
        "the entity " + Texts.quoted(reference) + " " + reason, XmlFormat.ADVICE);
  }

  /** Line ends become LF first, so that a CR which a reference gives stays a CR. */
  private static String replacementText(String literal) {
    String text = literal.replace("\r\n", "\n").replace('\r', '\n');
    try {
      return new NumericEntityUnescaper().translate(text);
    } catch (IllegalArgumentException noSuchCharacter) {
      return text; // The records that use it are bad.
    }
  }
}
