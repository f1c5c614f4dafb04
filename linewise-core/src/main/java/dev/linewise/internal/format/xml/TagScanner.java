package dev.linewise.internal.format.xml;

import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.bytes.Words;
import dev.linewise.internal.column.Frames;
import dev.linewise.internal.format.KnownLayouts;
import dev.linewise.internal.format.RecordScanner;
import dev.linewise.internal.format.ScanRequest;
import dev.linewise.internal.format.Syntax;
import dev.linewise.internal.problem.Advice;
import dev.linewise.internal.problem.Problem;
import org.jspecify.annotations.Nullable;

/** Finds records that begin with a start tag. Only those starts are boundaries. */
public abstract class TagScanner implements RecordScanner {
  /** In place of an end: more bytes would not bring one. */
  protected static final int NEVER = -2;

  protected final RecordTags tags;
  private final boolean loneCr;

  protected TagScanner(Syntax syntax, boolean anyCase) {
    tags = new RecordTags(syntax.options(), anyCase);
    loneCr = syntax.loneCr();
  }

  /**
   * The place after the record whose {@code <} is at {@code start}, else {@link
   * RecordTags#UNFINISHED} or {@link #NEVER}.
   */
  protected abstract int recordEnd(Tag tag, byte[] bytes, int start, int limit);

  /** Where to go on from a {@code <} between records, or {@link RecordTags#UNFINISHED}. */
  protected abstract int pass(byte[] bytes, int start, int limit, boolean ended, Frames out);

  /** Why what was passed is all that is left of a record; null if it is not. */
  protected @Nullable Problem rejectionBetweenRecords(byte[] bytes, int start, int end) {
    return null;
  }

  /** What to do about a record that has no end. */
  protected abstract String adviceOnOpenRecord();

  @Override
  public final int guess(byte[] bytes, int from, int limit, boolean ended) {
    int at = from;
    do {
      at = Words.indexOf(bytes, at + 1, limit, '<');
    } while (at < limit && tags.at(bytes, at + 1, limit) == null);
    return at < limit ? at : NO_GUESS;
  }

  @Override
  public final void scan(ScanRequest request, Frames out) {
    byte[] bytes = request.bytes();
    int from = request.from();
    int stop = request.stop();
    int limit = request.limit();
    boolean ended = request.ended();
    int counted = from;
    int lineEnds = 0;
    int at = Words.indexOf(bytes, from, limit, '<');
    int end = at;
    Tag tag = null;
    for (; at < limit; at = Words.indexOf(bytes, end, limit, '<')) {
      tag = tags.at(bytes, at + 1, limit);
      if (tag != null && at >= stop) {
        break;
      }
      int known = tag == null ? KnownLayouts.UNKNOWN : request.knownEnd(at, out);
      end =
          known >= 0
              ? known
              : tag == null ? pass(bytes, at, limit, ended, out) : recordEnd(tag, bytes, at, limit);
      if (end < 0) {
        break;
      }
      Problem reason = tag == null ? rejectionBetweenRecords(bytes, at, end) : null;
      if (reason != null && request.countOnly()) {
        // A scan with bad records is handed out in parts, which needs all its records listed.
        out.clear();
        scan(request.listing(), out);
        return;
      }
      if (tag != null && request.countOnly()) {
        out.count++;
      } else if (tag != null || reason != null) {
        lineEnds += Words.countLineEnds(bytes, counted, at, loneCr);
        out.add(at, end, lineEnds);
        counted = known >= 0 ? known : at;
        lineEnds += known >= 0 ? request.knownLineEnds() : 0;
      }
      if (reason != null) {
        out.rejectLast(reason);
      }
    }
    lineEnds += Words.countLineEnds(bytes, counted, at, loneCr);
    if (end >= 0 && at < limit) {
      out.stopAt(at, lineEnds);
    } else if (end == NEVER || (end < 0 && ended)) {
      out.failAt(at, lineEnds, tag == null ? openMarkup() : openRecord(tag, bytes, at, end));
    } else {
      out.pauseAt(at, lineEnds);
    }
  }

  @Override
  public final Advice adviceOnLongRecord() {
    return Advice.of("look for a missing end tag");
  }

  private static Problem openMarkup() {
    return Problem.malformed(
        "a tag, comment or CDATA section is never closed", "check whether the file is cut short");
  }

  private Problem openRecord(Tag tag, byte[] bytes, int start, int end) {
    String name = Bytes.string(bytes, start + 1, start + 1 + tag.length());
    String before = end == NEVER ? " before the next <" + name + ">" : "";
    return Problem.malformed("<" + name + "> is never closed" + before, adviceOnOpenRecord());
  }
}
