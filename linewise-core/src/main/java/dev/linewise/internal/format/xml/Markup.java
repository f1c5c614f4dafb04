package dev.linewise.internal.format.xml;

import static dev.linewise.internal.format.xml.RecordTags.UNFINISHED;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.bytes.Words;

/** Passes over what is no tag: comments, CDATA, processing instructions and declarations. */
final class Markup {
  private static final byte[] COMMENT = "<!--".getBytes(UTF_8);
  private static final byte[] COMMENT_END = "-->".getBytes(UTF_8);
  private static final byte[] DASHES = "--".getBytes(UTF_8);
  private static final byte[] CDATA = "<![CDATA[".getBytes(UTF_8);
  private static final byte[] CDATA_END = "]]>".getBytes(UTF_8);
  private static final byte[] INSTRUCTION_END = "?>".getBytes(UTF_8);

  private Markup() {}

  /** Whether the {@code <} at this place starts no tag but one of these. */
  static boolean isAt(byte[] bytes, int at) {
    return bytes[at + 1] == '!' || bytes[at + 1] == '?';
  }

  static boolean isCdata(byte[] bytes, int start, int limit) {
    return Bytes.startsWith(bytes, start, limit, CDATA);
  }

  /** The place after the markup inside an element; a stray {@code <!} is left to the parser. */
  static int end(byte[] bytes, int start, int limit) {
    if (bytes[start + 1] == '?') {
      return after(INSTRUCTION_END, bytes, start + 2, limit);
    } else if (Bytes.startsWith(bytes, start, limit, COMMENT)) {
      return after(COMMENT_END, bytes, start + COMMENT.length, limit);
    } else if (isCdata(bytes, start, limit)) {
      return after(CDATA_END, bytes, start + CDATA.length, limit);
    }
    return start + 1;
  }

  /** Checks a comment, a CDATA section or an instruction, given its {@link #end}. */
  static boolean isWellFormed(byte[] bytes, int start, int end) {
    if (bytes[start + 1] == '!') {
      return isCdata(bytes, start, end)
          || Bytes.indexOf(bytes, start + COMMENT.length, end, DASHES) == end - COMMENT_END.length;
    }
    int close = end - INSTRUCTION_END.length;
    int nameEnd = Tag.nameEnd(bytes, start + 2, close);
    String target = Bytes.string(bytes, start + 2, nameEnd);
    return XmlChars.isName(target)
        && !target.equalsIgnoreCase("xml")
        && (nameEnd == close || Bytes.isSpace(bytes[nameEnd]));
  }

  /**
   * Like {@link #end}, where declarations may stand. A DOCTYPE ends at the bracket that opens its
   * subset, so the declarations in there come one by one, and the closing {@code ]>} is mere text.
   */
  static int endOutside(byte[] bytes, int start, int limit) {
    int end = end(bytes, start, limit);
    if (end != start + 1) {
      return end;
    }
    for (int at = start + 3; at < limit; at++) {
      byte next = bytes[at];
      if (next == '>' || (next == '[' && bytes[start + 2] != '[')) {
        return at + 1;
      } else if (next == '<') {
        return at;
      } else if (next == '"' || next == '\'') {
        at = Words.indexOf(bytes, at + 1, limit, next);
      }
    }
    return UNFINISHED;
  }

  private static int after(byte[] closing, byte[] bytes, int from, int limit) {
    int at = Bytes.indexOf(bytes, from, limit, closing);
    return at < limit ? at + closing.length : UNFINISHED;
  }
}
