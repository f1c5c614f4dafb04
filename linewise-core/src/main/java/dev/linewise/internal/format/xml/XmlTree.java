package dev.linewise.internal.format.xml;

import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.bytes.Copies;
import dev.linewise.internal.bytes.Words;
import dev.linewise.internal.column.Batch;
import dev.linewise.internal.column.ValueKind;
import dev.linewise.internal.format.path.PathTree;

/** The tree of XML records. Their values have been checked, so unescaping cannot fail. */
final class XmlTree extends PathTree {
  private static final long SPACE = Words.pattern(' ');
  private static final long AMPERSAND = Words.pattern('&');
  private static final long LESS_THAN = Words.pattern('<');

  private final Entities entities;

  XmlTree(Entities entities) {
    this.entities = entities;
  }

  @Override
  protected void unescapeParsed(int node, boolean withChildren) {
    Batch batch = batch();
    boolean inAttribute = kind(node) == ValueKind.ATTRIBUTE;
    int to = end(node);
    int depth = 0;
    for (int at = start(node); at < to; ) {
      int free = batch.free();
      at = appendText(batch.bytes(), at, to, inAttribute, true);
      byte[] bytes = batch.bytes();
      int next =
          at == to
              ? to
              : Markup.isAt(bytes, at) ? Markup.end(bytes, at, to) : tagEnd(bytes, at, to);
      if (Markup.isCdata(bytes, at, to)) {
        appendCdata(at + "<![CDATA[".length(), next - "]]>".length());
      }
      if (depth > 0 && !withChildren) {
        batch.appended(free);
      }
      if (at < to && !Markup.isAt(bytes, at)) {
        depth += bytes[at + 1] == '/' ? -1 : RecordTags.isEmptyTag(bytes, next) ? 0 : 1;
      }
      at = next;
    }
  }

  /**
   * Appends the text up to the next {@code <}, whose place it returns. In an attribute, all white
   * space becomes spaces. In the record itself, though not in an entity, CR and CRLF become LF.
   */
  private int appendText(byte[] bytes, int from, int to, boolean inAttribute, boolean inRecord) {
    Batch batch = batch();
    // Only an entity of the file is longer than its reference.
    byte[] target = batch.reserve(to - from);
    int out = batch.free();
    for (int at = from; ; ) {
      int stop = Copies.copyUntil(bytes, at, to, target, out, SPACE, AMPERSAND, LESS_THAN);
      out += stop - at;
      byte special = bytes[stop];
      if (stop == to || special == '<') {
        batch.appended(out);
        return stop;
      } else if (special != '&') {
        boolean cr = inRecord && special == '\r';
        target[out++] = inAttribute ? (byte) ' ' : cr ? (byte) '\n' : special;
        at = cr && bytes[stop + 1] == '\n' ? stop + 2 : stop + 1;
        continue;
      }
      at = entities.read(bytes, stop);
      if (entities.character >= 0) {
        out = Bytes.putCodePoint(entities.character, target, out);
      } else {
        batch.appended(out);
        appendText(entities.text, 0, entities.text.length - Words.PADDING, inAttribute, false);
        target = batch.reserve(to - at);
        out = batch.free();
      }
    }
  }

  private void appendCdata(int from, int to) {
    Batch batch = batch();
    byte[] bytes = batch.reserve(to - from);
    for (int at = from; at < to; ) {
      int cr = Words.indexOf(bytes, at, to, '\r');
      batch.append(bytes, at, cr);
      if (cr < to && bytes[cr + 1] != '\n') {
        bytes[batch.free()] = '\n';
        batch.appended(batch.free() + 1);
      }
      at = cr + 1;
    }
  }

  private static int tagEnd(byte[] bytes, int start, int to) {
    int at = start;
    for (; bytes[at] != '>'; at++) {
      if (bytes[at] == '"' || bytes[at] == '\'') {
        at = Words.indexOf(bytes, at + 1, to, bytes[at]);
      }
    }
    return at + 1;
  }
}
