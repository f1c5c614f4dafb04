package dev.linewise.internal.format.xml;

import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.bytes.Words;
import dev.linewise.internal.format.markup.FieldPath;
import dev.linewise.internal.format.markup.FieldPath.Step;
import dev.linewise.internal.format.markup.RecordTags;
import dev.linewise.internal.format.markup.Tag;
import dev.linewise.internal.format.parse.Outline;
import dev.linewise.internal.format.parse.Outliner;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Texts and attribute values are holes, but not indentation or namespaces. An element that no field
 * leads into is forgotten at its end.
 */
final class XmlOutliner implements Outliner {
  /**
   * An element that is open.
   *
   * @param paths what is left of the fields' paths that lead into it
   * @param textWanted whether a field is its text, or that of an element around it
   */
  private record Open(Outline.Saved before, List<List<Step>> paths, boolean textWanted) {
    boolean matters() {
      return textWanted || !paths.isEmpty();
    }
  }

  private final List<List<Step>> fields = new ArrayList<>();

  /** Pieces of several records must not add up to more prefixes than one record may use. */
  private final Set<String> prefixes = new HashSet<>();

  XmlOutliner(List<String> names) {
    for (String name : names) {
      fields.add(FieldPath.of(name).steps());
    }
  }

  @Override
  public boolean outline(byte[] bytes, int from, int to, Outline out) {
    Deque<Open> open = new ArrayDeque<>();
    for (int at = from; at < to && !Markup.isAt(bytes, at); ) {
      boolean closing = bytes[at + 1] == '/';
      Open element = closing ? open.poll() : enter(bytes, at, to, open.peek(), out);
      int text = element == null ? -1 : passTag(bytes, at, to, element.matters(), out);
      if (element == null || text < 0) {
        return false;
      }
      boolean opened = !closing && !RecordTags.isEmptyTag(bytes, text);
      if (opened) {
        open.push(element);
      } else if (open.isEmpty()) {
        return text == to && prefixes.size() <= XmlBatchParser.MOST_PREFIXES;
      } else if (!element.matters()) {
        out.forgetSince(element.before);
      }
      at = textEnd(bytes, text, to);
      if ((opened && bytes[at + 1] == '/') || Bytes.skipSpace(bytes, text, at) < at) {
        out.hole(text, at, open.element().textWanted);
      } else if (open.element().textWanted) {
        out.add(Bytes.string(bytes, text, at));
      }
    }
    return false;
  }

  private Open enter(byte[] bytes, int at, int to, @Nullable Open parent, Outline out) {
    String name = Bytes.string(bytes, at + 1, Tag.nameEnd(bytes, at + 1, to));
    List<List<Step>> paths = parent == null ? fields : new ArrayList<>();
    for (List<Step> path : parent == null ? List.<List<Step>>of() : parent.paths) {
      if (!path.isEmpty() && path.get(0).name().equals(name)) {
        paths.add(path.subList(1, path.size()));
      }
    }
    return new Open(
        out.save(),
        paths,
        paths.contains(List.<Step>of()) || (parent != null && parent.textWanted));
  }

  /** Outlines the tag at {@code start}, and returns the place after it, or -1. */
  private int passTag(byte[] bytes, int start, int to, boolean kept, Outline out) {
    int piece = start;
    int attribute = start;
    for (int at = start; at < to; at++) {
      if (bytes[at] == '>') {
        out.add(Bytes.string(bytes, piece, at + 1));
        return at + 1;
      } else if (bytes[at] == ':') {
        notePrefix(bytes, at);
      } else if (bytes[at] == '"' || bytes[at] == '\'') {
        int close = Words.indexOf(bytes, at + 1, to, bytes[at]);
        if (!Bytes.string(bytes, attribute, at).contains("xmlns")) {
          out.add(Bytes.string(bytes, piece, at + 1));
          out.hole(at + 1, close, kept);
          piece = close;
        } else if (Words.indexOf(bytes, at, close, '&') < close) {
          return -1;
        }
        at = close;
        attribute = close;
      }
    }
    return -1;
  }

  private void notePrefix(byte[] bytes, int colon) {
    int start = colon;
    while (bytes[start - 1] != '<' && bytes[start - 1] != '/' && !Bytes.isSpace(bytes[start - 1])) {
      start--;
    }
    if (prefixes.size() <= XmlBatchParser.MOST_PREFIXES) {
      prefixes.add(Bytes.string(bytes, start, colon));
    }
  }

  /** The next {@code <} that starts no CDATA section. */
  private static int textEnd(byte[] bytes, int from, int to) {
    int at = Words.indexOf(bytes, from, to, '<');
    while (Markup.isCdata(bytes, at, to)) {
      int end = Markup.end(bytes, at, to);
      at = end < 0 ? to : Words.indexOf(bytes, end, to, '<');
    }
    return at;
  }
}
