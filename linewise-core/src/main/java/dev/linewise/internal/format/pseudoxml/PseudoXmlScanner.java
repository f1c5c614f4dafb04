package dev.linewise.internal.format.pseudoxml;

import static dev.linewise.internal.format.markup.RecordTags.UNFINISHED;

import dev.linewise.internal.bytes.Words;
import dev.linewise.internal.format.Frames;
import dev.linewise.internal.format.Syntax;
import dev.linewise.internal.format.markup.Tag;
import dev.linewise.internal.format.markup.TagScanner;

/** Sees only the records' own tags. Records do not nest, and nothing hides a tag. */
final class PseudoXmlScanner extends TagScanner {
  PseudoXmlScanner(Syntax syntax) {
    super(syntax, true);
  }

  @Override
  protected int recordEnd(Tag tag, byte[] bytes, int start, int limit) {
    int content = tags.tagEnd(bytes, start + 1 + tag.length(), limit);
    if (content == UNFINISHED || Attributes.closesItself(bytes, content)) {
      return content;
    }
    int at = Words.indexOf(bytes, content, limit, '<');
    for (; at < limit; at = Words.indexOf(bytes, at + 1, limit, '<')) {
      int end = tag.afterEndTag(bytes, at, limit);
      if (end >= 0) {
        return end;
      } else if (tag.isAt(bytes, at + 1, limit)) {
        return NEVER;
      }
    }
    return UNFINISHED;
  }

  @Override
  protected int pass(byte[] bytes, int start, int limit, boolean ended, Frames out) {
    return !ended && start + 1 + tags.longest() > limit ? UNFINISHED : start + 1;
  }

  @Override
  protected String adviceOnOpenRecord() {
    return "check whether the file is cut short or an end tag is missing";
  }
}
