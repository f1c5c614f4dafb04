package dev.linewise.internal.format.xml;

import static dev.linewise.internal.format.xml.RecordTags.UNFINISHED;

import dev.linewise.internal.bytes.Words;
import dev.linewise.internal.column.Frames;
import dev.linewise.internal.format.Syntax;
import dev.linewise.internal.problem.Problem;

/**
 * Finds the outermost elements with a record's name. Inside one, only tags of its own name count,
 * so a malformed child leaves its end known.
 */
final class XmlScanner extends TagScanner {
  XmlScanner(Syntax syntax) {
    super(syntax, false);
  }

  @Override
  protected int recordEnd(Tag tag, byte[] bytes, int start, int limit) {
    int open = 0;
    for (int at = start; at < limit; ) {
      boolean closing = bytes[at + 1] == '/';
      int name = at + (closing ? 2 : 1);
      int next = at + 1;
      if (tag.isAt(bytes, name, limit)) {
        next = tags.tagEnd(bytes, name + tag.length(), limit);
        if (next == UNFINISHED) {
          break;
        }
        open += closing ? -1 : RecordTags.isEmptyTag(bytes, next) ? 0 : 1;
        if (open == 0) {
          return next;
        }
      } else if (Markup.isAt(bytes, at)) {
        next = Markup.end(bytes, at, limit);
        if (next == UNFINISHED) {
          break;
        }
      }
      at = Words.indexOf(bytes, next, limit, '<');
    }
    return UNFINISHED;
  }

  @Override
  protected int pass(byte[] bytes, int start, int limit, boolean ended, Frames out) {
    if (Markup.isAt(bytes, start)) {
      return Markup.endOutside(bytes, start, limit);
    }
    boolean closing = bytes[start + 1] == '/';
    if (!closing && !Tag.startsName(bytes[start + 1])) {
      return ended && start + 1 == limit ? UNFINISHED : start + 1;
    }
    int end = tags.tagEnd(bytes, start + 1, limit);
    if (end != UNFINISHED) {
      out.stateChange += closing ? -1 : RecordTags.isEmptyTag(bytes, end) ? 0 : 1;
    }
    return end;
  }

  @Override
  protected String adviceOnOpenRecord() {
    return "check whether the file is cut short or an end tag is missing; " + XmlFormat.ADVICE;
  }

  @Override
  public Problem failureAtEnd(long openElements) {
    return openElements > 0
        ? Problem.malformed(
            "the file ends before its root element closes",
            "check whether it is cut short; " + XmlFormat.ADVICE)
        : Problem.malformed("the file has more end tags than start tags", XmlFormat.ADVICE);
  }
}
