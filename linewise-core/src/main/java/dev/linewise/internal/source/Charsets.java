package dev.linewise.internal.source;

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
}
