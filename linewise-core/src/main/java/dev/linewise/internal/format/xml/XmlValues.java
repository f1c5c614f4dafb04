package dev.linewise.internal.format.xml;

import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.bytes.Words;
import dev.linewise.internal.format.Column;
import dev.linewise.internal.format.markup.RecordTags;
import dev.linewise.internal.format.markup.Tag;
import dev.linewise.internal.format.parse.PlainValues;
import java.util.ArrayList;
import java.util.List;

/**
 * In XML, plain values are texts and attribute values without references, or characters that a
 * parser would refuse or change. Indentation and namespaces are part of the shape.
 */
final class XmlValues implements PlainValues {
  /** The first byte of U+FFFE and U+FFFF, which XML forbids, and of many that it allows. */
  private static final byte HIGH_LEAD = (byte) 0xef;

  @Override
  public List<Hole> holes(byte[] bytes, int from, int to) {
    List<Hole> holes = new ArrayList<>();
    for (int at = from; at < to; ) {
      int text = Markup.isAt(bytes, at) ? -1 : passTag(bytes, at, to, holes);
      if (text < 0) {
        return List.of();
      }
      int next = Words.indexOf(bytes, text, to, '<');
      boolean opened = bytes[at + 1] != '/' && !RecordTags.isEmptyTag(bytes, text);
      if (next < to
          && ((opened && bytes[next + 1] == '/') || Tag.skipSpace(bytes, text, next) < next)) {
        holes.add(new Hole(text, next));
      }
      at = next;
    }
    return holes;
  }

  @Override
  public int end(byte[] bytes, int start, int to) {
    // The opening quote of an attribute, or the > before a text, which would end a ]]> in it.
    byte opener = bytes[start - 1];
    int at = Words.indexOfControlOr(bytes, start, to, '<', '&', HIGH_LEAD, opener);
    while (bytes[at] != '<' && at < to && isHarmless(bytes, at, opener == '>')) {
      at = Words.indexOfControlOr(bytes, at + 1, to, '<', '&', HIGH_LEAD, opener);
    }
    return at;
  }

  @Override
  public void store(byte[] bytes, int start, int end, Column column, int record) {
    column.set(record, start, end);
  }

  private static boolean isHarmless(byte[] bytes, int at, boolean inText) {
    if (bytes[at] == HIGH_LEAD) {
      return bytes[at + 1] != (byte) 0xbf;
    }
    return inText
        && (bytes[at] == '\n' || bytes[at] == '\t' || (bytes[at] == '>' && bytes[at - 1] != ']'));
  }

  /** Adds the holes of the tag at {@code start}, and returns the place after it, or -1. */
  private static int passTag(byte[] bytes, int start, int to, List<Hole> holes) {
    int attribute = start;
    for (int at = start; at < to; at++) {
      if (bytes[at] == '>') {
        return at + 1;
      } else if (bytes[at] == '"' || bytes[at] == '\'') {
        int close = Words.indexOf(bytes, at + 1, to, bytes[at]);
        if (!Bytes.string(bytes, attribute, at).contains("xmlns")) {
          holes.add(new Hole(at + 1, close));
        } else if (Words.indexOf(bytes, at, close, '&') < close) {
          return -1;
        }
        at = close;
        attribute = close;
      }
    }
    return -1;
  }
}
