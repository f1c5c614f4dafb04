package dev.linewise.internal.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.linewise.Option;
import dev.linewise.internal.bytes.Bytes;
import java.util.Objects;

/** Tells the lines that are no records: comments and blanks. */
public final class LineFilter {
  public static final LineFilter NONE = new LineFilter("", false);

  private final byte[] comment;
  private final boolean blanks;

  public LineFilter(Syntax syntax) {
    this(
        Objects.requireNonNullElse(syntax.options().text(Option.COMMENT), ""),
        syntax.skipsBlanks());
  }

  private LineFilter(String comment, boolean blanks) {
    this.comment = comment.getBytes(UTF_8);
    this.blanks = blanks;
  }

  public boolean keepsAll() {
    return comment.length == 0 && !blanks;
  }

  public boolean isComment(byte[] bytes, int start, int end) {
    return comment.length > 0
        && bytes[start] == comment[0]
        && Bytes.startsWith(bytes, start, end, comment);
  }

  public boolean drops(byte[] bytes, int start, int end) {
    return (blanks && Bytes.skipBlanks(bytes, start, end) == end) || isComment(bytes, start, end);
  }

  /** Takes the dropped records out of frames that have no cuts and no flaws. */
  public void apply(byte[] bytes, Frames frames) {
    int kept = 0;
    while (kept < frames.count && !drops(bytes, frames.starts[kept], frames.ends[kept])) {
      kept++;
    }
    for (int i = kept; i < frames.count; i++) {
      if (!drops(bytes, frames.starts[i], frames.ends[i])) {
        frames.starts[kept] = frames.starts[i];
        frames.ends[kept] = frames.ends[i];
        frames.lines[kept++] = frames.lines[i];
      }
    }
    frames.count = kept;
  }
}
