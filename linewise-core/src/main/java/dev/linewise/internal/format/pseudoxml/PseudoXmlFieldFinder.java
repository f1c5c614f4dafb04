package dev.linewise.internal.format.pseudoxml;

import dev.linewise.Option;
import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.bytes.Words;
import dev.linewise.internal.format.Batch;
import dev.linewise.internal.format.FieldFinder;
import dev.linewise.internal.format.Syntax;
import dev.linewise.internal.format.markup.RecordTags;
import dev.linewise.internal.format.markup.Tag;
import dev.linewise.internal.format.parse.FoundName;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Lists a record's attributes and the tags in it that are opened and closed, or else the record's
 * own text. Names are given in lower case, so that each is listed once.
 */
final class PseudoXmlFieldFinder implements FieldFinder {
  private final RecordTags tags;
  private final boolean severalTags;
  private final List<FoundName> found = new ArrayList<>();
  private final Set<FoundName> open = new HashSet<>();

  PseudoXmlFieldFinder(Syntax syntax) {
    tags = new RecordTags(syntax.options(), true);
    severalTags = syntax.options().list(Option.TAG).size() > 1;
  }

  @Override
  public void find(Batch batch, Set<String> names) {
    FoundName root = FoundName.root("/");
    byte[] bytes = batch.bytes();
    for (int record = 0; record < batch.size(); record++) {
      if (batch.isRejected(record)) {
        continue;
      }
      found.clear();
      if (severalTags) {
        found.add(root.child(RecordTags.FIELD));
      }
      int end = batch.end(record);
      int content = tags.tagEnd(bytes, batch.start(record) + 1, end);
      Attributes attributes = new Attributes(bytes, batch.start(record), content);
      while (attributes.next()) {
        found.add(root.child("@" + lowerCase(bytes, attributes.nameStart, attributes.nameEnd)));
      }
      int before = found.size();
      findElements(root, bytes, content, end);
      if (found.size() == before && content < end) {
        found.add(root);
      }
      FoundName.list(found, record, names);
    }
  }

  private void findElements(FoundName root, byte[] bytes, int from, int to) {
    open.clear();
    int at = Words.indexOf(bytes, from, to, '<');
    for (; at < to; at = Words.indexOf(bytes, at + 1, to, '<')) {
      boolean closing = bytes[at + 1] == '/';
      int start = at + (closing ? 2 : 1);
      int end = Tag.nameEnd(bytes, start, to);
      if (end > start) {
        FoundName name = root.child(lowerCase(bytes, start, end));
        if (!closing) {
          open.add(name);
        } else if (open.remove(name)) {
          found.add(name);
        }
      }
    }
  }

  /** Only A to Z change, because only they match in either case. */
  private static String lowerCase(byte[] bytes, int from, int to) {
    char[] name = Bytes.string(bytes, from, to).toCharArray();
    for (int i = 0; i < name.length; i++) {
      name[i] = name[i] < 0x80 ? Character.toLowerCase(name[i]) : name[i];
    }
    return new String(name);
  }
}
