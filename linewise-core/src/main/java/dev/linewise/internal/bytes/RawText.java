package dev.linewise.internal.bytes;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;

/**
 * Strings that keep bytes which are not UTF-8, as {@code charset=raw} lets through. Each such byte
 * becomes a lone surrogate, U+DC00 plus its value, which no valid text holds.
 */
public final class RawText {
  private static final int ESCAPE = 0xdc00;

  private RawText() {}

  public static String decode(byte[] bytes, int from, int to) {
    String text = Bytes.string(bytes, from, to);
    if (text.indexOf('\ufffd') < 0) {
      return text;
    }
    CharsetDecoder decoder = UTF_8.newDecoder();
    ByteBuffer in = ByteBuffer.wrap(bytes, from, to - from);
    CharBuffer out = CharBuffer.allocate(to - from);
    while (decoder.decode(in, out, true).isError()) {
      out.put((char) (ESCAPE + (in.get() & 0xff)));
    }
    return out.flip().toString();
  }

  public static byte[] encode(String text) {
    ByteArrayOutputStream out = null;
    int copied = 0;
    for (int at = 0; at < text.length(); at++) {
      if (isByte(text, at)) {
        out = out != null ? out : new ByteArrayOutputStream();
        out.writeBytes(text.substring(copied, at).getBytes(UTF_8));
        out.write(text.charAt(at));
        copied = at + 1;
      }
    }
    if (out == null) {
      return text.getBytes(UTF_8);
    }
    out.writeBytes(text.substring(copied).getBytes(UTF_8));
    return out.toByteArray();
  }

  /** Whether the character at this index stands for the byte that is its low half. */
  public static boolean isByte(String text, int at) {
    return (text.charAt(at) & 0xff80) == ESCAPE + 0x80
        && (at == 0 || !Character.isHighSurrogate(text.charAt(at - 1)));
  }

  /** How many bytes the characters before this index were decoded from. */
  public static int offsetOf(String text, int index) {
    int offset = 0;
    for (int at = 0; at < index; at++) {
      char c = text.charAt(at);
      offset += c < 0x80 || isByte(text, at) ? 1 : c < 0x800 || Character.isSurrogate(c) ? 2 : 3;
    }
    return offset;
  }
}
