package dev.linewise.internal.format.xml;

import static dev.linewise.internal.column.Tree.NONE;

import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.bytes.Words;
import dev.linewise.internal.column.ValueKind;
import dev.linewise.internal.format.path.Name;
import dev.linewise.internal.format.path.PathNotation;
import dev.linewise.internal.format.path.TreeParser;
import dev.linewise.internal.format.path.TrieNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Searches a record for the tags that paths name, at any depth. Each such start tag is a node,
 * whose text runs to the next end tag of its name. One that has no end tag of its own has
 * attributes but no text. No record is bad.
 */
final class PseudoXmlParser extends TreeParser {
  /** How far one search has come with the tags of one name. */
  private static final class Progress {
    long search;

    /** The element that waits for its end tag, and where its text starts. */
    int open;

    int textStart;

    /** The place after the last start tag. */
    int tagEnd;
  }

  private final RecordTags tags;

  /** By the label of a trie node that some path names. */
  private final List<Progress> named = new ArrayList<>();

  private long searches;

  PseudoXmlParser(RecordTags tags) {
    super(new PseudoXmlTree(), PathNotation.PSEUDO_XML);
    this.tags = tags;
  }

  @Override
  protected int endOfTagName(byte[] bytes, int from) {
    return Tag.endOfFound(bytes, from);
  }

  @Override
  protected void parse(byte[] bytes, int from, Name record, int node) {
    int nameEnd = nameEnd(bytes, from + 1);
    int start = tags.tagEnd(bytes, nameEnd, limit);
    int end = limit - 1;
    while (end > start && bytes[end] != '<') {
      end--;
    }
    end = Math.max(start, end);
    tree.setName(node, from + 1, nameEnd);
    addAttributes(bytes, from, start, record, node);
    // A path may start with the record's own tag.
    search(bytes, from, limit, record, node);
    boolean hasTags = record.wanted.whole && addClosedTags(bytes, start, end, record, node);
    setText(bytes, node, start, end, hasTags);
  }

  private void search(byte[] bytes, int from, int to, Name owner, int node) {
    long search = ++searches;
    Name previous = owner.opening();
    for (int at = Words.indexOf(bytes, from, to, '<'); at < to; ) {
      boolean closing = bytes[at + 1] == '/';
      int start = at + (closing ? 2 : 1);
      Name found = closing ? previous : previous.next;
      int end = found == null ? start : start + found.length();
      if (found == null || end == start || !found.isAt(bytes, start) || !Tag.endsName(bytes[end])) {
        end = nameEnd(bytes, start);
        found = find(bytes, start, end, owner, "");
        if (!closing) {
          previous.precede(found);
        }
      }
      previous = closing ? previous : found;
      if (found.wanted.isNamed() && Tag.endsName(bytes[end])) {
        Progress progress = progress(found.wanted, search);
        if (at >= progress.tagEnd && closing) {
          endTag(bytes, at, end, found, progress);
        } else if (at >= progress.tagEnd) {
          startTag(bytes, at, end, to, found, node, progress);
        }
      }
      at = Words.indexOf(bytes, end, to, '<');
    }
  }

  private void startTag(
      byte[] bytes, int start, int nameEnd, int to, Name name, int parent, Progress progress) {
    int end = bytes[nameEnd] == '>' ? nameEnd + 1 : tags.tagEnd(bytes, nameEnd, to);
    progress.tagEnd = end == RecordTags.UNFINISHED ? to : end;
    if (end == RecordTags.UNFINISHED) {
      return;
    }
    int node = tree.add(parent, name.wanted.label, start + 1, nameEnd);
    addAttributes(bytes, start, end, name, node);
    if (Attributes.closesItself(bytes, end)) {
      setText(bytes, node, end, end, false);
    } else if (progress.open == NONE) {
      progress.open = node;
      progress.textStart = end;
    }
  }

  private void endTag(byte[] bytes, int start, int nameEnd, Name name, Progress progress) {
    int node = progress.open;
    if (node != NONE && bytes[skipSpace(bytes, nameEnd)] == '>') {
      progress.open = NONE;
      if (name.wanted.namesChildren()) {
        search(bytes, progress.textStart, start, name, node);
      }
      boolean hasTags =
          name.wanted.whole && addClosedTags(bytes, progress.textStart, start, name, node);
      setText(bytes, node, progress.textStart, start, hasTags);
    }
  }

  /** Adds the tags that are opened and closed and that no path names. Returns whether any are. */
  private boolean addClosedTags(byte[] bytes, int from, int to, Name owner, int node) {
    Map<String, Integer> open = new HashMap<>();
    boolean any = false;
    for (int at = Words.indexOf(bytes, from, to, '<');
        at < to;
        at = Words.indexOf(bytes, at + 1, to, '<')) {
      boolean closing = bytes[at + 1] == '/';
      int start = at + (closing ? 2 : 1);
      int end = Tag.nameEnd(bytes, start, to);
      String name = PathNotation.PSEUDO_XML.fold(Bytes.string(bytes, start, end));
      if (!closing) {
        open.putIfAbsent(name, start);
      } else if (end > start && open.containsKey(name)) {
        int opened = open.remove(name);
        any = true;
        TrieNode wanted = find(bytes, start, end, owner, "").wanted;
        int text = tags.tagEnd(bytes, opened, at);
        if (!wanted.isNamed() && text != RecordTags.UNFINISHED) {
          setText(bytes, tree.add(node, wanted.label, start, end), text, at, false);
        }
      }
    }
    return any;
  }

  private void addAttributes(byte[] bytes, int start, int end, Name element, int node) {
    if (!element.wanted.namesAttributes && !element.wanted.whole) {
      return;
    }
    for (Attributes each = new Attributes(bytes, start, end); each.next(); ) {
      TrieNode wanted = find(bytes, each.nameStart, each.nameEnd, element.attributes(), "@").wanted;
      if (wanted.label != 0) {
        int attribute = tree.add(node, wanted.label, each.nameStart, each.nameEnd);
        int from = Bytes.skipSpace(bytes, each.valueStart, each.valueEnd);
        tree.set(
            attribute,
            ValueKind.ATTRIBUTE,
            from,
            Bytes.trimSpace(bytes, from, each.valueEnd),
            false);
      }
    }
  }

  private void setText(byte[] bytes, int node, int from, int to, boolean hasTags) {
    int start = Bytes.skipSpace(bytes, from, to);
    tree.set(node, ValueKind.ELEMENT, start, Bytes.trimSpace(bytes, start, to), hasTags);
  }

  private Progress progress(TrieNode wanted, long search) {
    while (named.size() <= wanted.label) {
      named.add(new Progress());
    }
    Progress progress = named.get(wanted.label);
    if (progress.search != search) {
      progress.search = search;
      progress.open = NONE;
      progress.tagEnd = 0;
    }
    return progress;
  }

  private static Name find(byte[] bytes, int start, int end, Name owner, String mark) {
    Name name = start < end ? owner.find(bytes, start, end) : null;
    return name != null
        ? name
        : owner.add(bytes, start, end, mark + Bytes.string(bytes, start, end));
  }

  private static int nameEnd(byte[] bytes, int from) {
    int at = from;
    while (!Tag.endsName(bytes[at]) && bytes[at] != '<') {
      at++;
    }
    return at;
  }
}
