package dev.linewise.internal.bytes;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import org.jspecify.annotations.Nullable;

/** Finds bytes that are not UTF-8. One thread uses it at a time. */
public final class Utf8Checker {
  private final CharsetDecoder decoder = UTF_8.newDecoder();
  private final CharBuffer discarded = CharBuffer.allocate(1024);

  /** The reason to give for such bytes in a file read in this charset, or by default. */
  public static String reason(@Nullable String charset) {
    return "these bytes are not valid "
        + (charset == null ? UTF_8.name() : charset)
        + "; set charset to the file's, such as windows-1252 or GBK";
  }

  /** The first invalid place in {@code [from, to)} of a padded array; {@code to} if none is. */
  public int firstInvalid(byte[] bytes, int from, int to) {
    int at = Words.firstNonAscii(bytes, from, to);
    while (at < to) {
      ByteBuffer in = ByteBuffer.wrap(bytes, at, to - at);
      CoderResult result = decoder.reset().decode(in, discarded.clear(), true);
      if (result.isError()) {
        return in.position();
      }
      at = Words.firstNonAscii(bytes, in.position(), to);
    }
    return to;
  }
}
