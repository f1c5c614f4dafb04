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

  public boolean mayStartComment(byte first) {
    return comment.length > 0 && first == comment[0];
  }

  public boolean isComment(byte[] bytes, int start, int end) {
    return mayStartComment(bytes[start]) && Bytes.startsWith(bytes, start, end, comment);
  }

  public boolean drops(byte[] bytes, int start, int end) {
    return (blanks && Bytes.skipBlanks(bytes, start, end) == end) || isComment(bytes, start, end);
  }

  /** Takes the dropped records out of frames that have no cell ends and no rejections. */
  public void apply(byte[] bytes, Frames frames) {
    if (mayDropAny(bytes, frames)) {
      frames.removeIf(line -> drops(bytes, frames.starts[line], frames.ends[line]));
    }
  }

  /** Goes by each line's first byte, which for an empty one is its terminator. */
  private boolean mayDropAny(byte[] bytes, Frames frames) {
    int[] starts = frames.starts;
    int mark = hasComments() ? comment[0] & 0xff : 0;
    int signs = 0;
    for (int i = 0, count = frames.count; i < count; i++) {
      int first = bytes[starts[i]] & 0xff;
      signs |= (first - '!') | ((first ^ mark) - 1);
    }
    return signs < 0;
  }
}
