package dev.linewise.internal.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.linewise.Option;
import dev.linewise.ReadOptions;
import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.bytes.Wire;
import dev.linewise.internal.column.Frames;

/** What ends a line, and which lines are no records: comments and blanks. */
public final class LineRules {
  private final boolean loneCr;
  private final byte[] comment;
  private final boolean blanks;

  private LineRules(boolean loneCr, byte[] comment, boolean blanks) {
    this.loneCr = loneCr;
    this.comment = comment;
    this.blanks = blanks;
  }

  /** {@code skipsBlanks} is the format's default of {@code skip-blank}. */
  public static LineRules of(ReadOptions options, boolean skipsBlanks) {
    return new LineRules(
        loneCr(options),
        requireNonNullElse(options.text(Option.COMMENT), "").getBytes(UTF_8),
        options.isSet(Option.SKIP_BLANK) ? options.isTrue(Option.SKIP_BLANK) : skipsBlanks);
  }

  /** The line ends of these options, with every line kept. */
  public static LineRules everyLine(ReadOptions options) {
    return new LineRules(loneCr(options), new byte[0], false);
  }

  private static boolean loneCr(ReadOptions options) {
    return options.is(Option.LINE_END, "any");
  }

  /** Whether a CR without an LF after it ends a line. */
  public boolean loneCr() {
    return loneCr;
  }

  public boolean skipsBlanks() {
    return blanks;
  }

  public boolean hasComments() {
    return comment.length > 0;
  }

  void write(Wire.Writer out) {
    out.flag(loneCr).bytes(comment).flag(blanks);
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

  /** Takes the dropped records out of frames that have no cell ends and no rejections. */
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
