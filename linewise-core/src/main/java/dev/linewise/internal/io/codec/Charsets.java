package dev.linewise.internal.io.codec;

import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.io.ByteOrderMark;
import org.jspecify.annotations.Nullable;

/** What reading in parallel must know about charsets. */
public final class Charsets {
  /** UTF-32LE goes before UTF-16LE, whose mark begins the same. */
  private static final List<ByteOrderMark> MARKS =
      List.of(
          ByteOrderMark.UTF_8,
          ByteOrderMark.UTF_32LE,
          ByteOrderMark.UTF_32BE,
          ByteOrderMark.UTF_16LE,
          ByteOrderMark.UTF_16BE);

  private Charsets() {}

  /** The charset whose byte order mark these bytes start with; null if there is none. */
  public static @Nullable Charset ofMark(byte[] head) {
    for (ByteOrderMark mark : MARKS) {
      int length = mark.length();
      if (head.length >= length && Arrays.equals(head, 0, length, mark.getBytes(), 0, length)) {
        return Charset.forName(mark.getCharsetName());
      }
    }
    return null;
  }

  /** Whether decoding can start at any line: 0A and 0D always end one, and no state outlives it. */
  public static boolean splits(Charset charset) {
    return charset.canEncode()
        && Arrays.equals("\n\r".getBytes(charset), new byte[] {'\n', '\r'})
        && !charset.name().matches(".*(2022|5022|ISCII).*");
  }

  /**
   * The form of UTF-16 or UTF-32 that bytes without a mark seem to be in; null if none. They are
   * often valid UTF-8 too, but then full of control characters.
   */
  public static @Nullable String unmarkedWide(byte[] head) {
    int zeros = 0;
    int controls = 0;
    for (byte value : head) {
      zeros += value == 0 ? 1 : 0;
      controls += isControl(value & 0xff) ? 1 : 0;
    }
    if (zeros < 2 || 4 * controls < head.length) {
      return null;
    }
    for (String name : List.of("UTF-32LE", "UTF-32BE", "UTF-16LE", "UTF-16BE")) {
      // The head may end inside a character. The wrong byte order puts the zeros last.
      String text = new String(head, Charset.forName(name)).replaceFirst("\ufffd\\z", "");
      if (!text.isEmpty()
          && text.chars().noneMatch(c -> isControl(c) || c == 0xfffd)
          && 4 * text.chars().filter(c -> (c & 0xff) == 0).count() < zeros) {
        return name;
      }
    }
    return null;
  }

  /** Leaves out white space and the escape that starts a colour, which text may hold. */
  private static boolean isControl(int c) {
    return c < ' ' && "\t\n\f\r\033".indexOf(c) < 0;
  }
}
