package dev.linewise.internal.format.xml;

import static dev.linewise.internal.format.xml.RecordTags.UNFINISHED;

import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.bytes.Words;
import dev.linewise.internal.column.Frames;
import dev.linewise.internal.format.Syntax;
import dev.linewise.internal.problem.Problem;
import dev.linewise.internal.problem.Texts;
import org.jspecify.annotations.Nullable;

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
    if (!ended && start + 2 + tags.longest() > limit) {
      return UNFINISHED;
    }
    Tag closed = bytes[start + 1] == '/' ? tags.at(bytes, start + 2, limit) : null;
    if (closed == null) {
      return start + 1;
    }
    boolean unfinished =
        !ended && Bytes.skipSpace(bytes, start + 2 + closed.length(), limit) == limit;
    return unfinished ? UNFINISHED : Math.max(start + 1, closed.afterEndTag(bytes, start, limit));
  }

  @Override
  protected @Nullable Problem rejectionBetweenRecords(byte[] bytes, int start, int end) {
    return end == start + 1
        ? null
        : Problem.malformed(
            Texts.quoted(Texts.printable(Bytes.string(bytes, start, end)))
                + " has no start tag, so the text before it is in no record",
            "restore the start tag, or set {on-error=skip}");
  }

  @Override
  protected String adviceOnOpenRecord() {
    return "check whether the file is cut short or an end tag is missing";
  }
}
