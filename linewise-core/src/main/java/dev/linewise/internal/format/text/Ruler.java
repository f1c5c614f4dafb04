package dev.linewise.internal.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.bytes.Words;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/** Measures UTF-8 text in characters, or in the bytes that it had in its file. */
final class Ruler {
  /** In place of a place: the text ends first. */
  static final int SHORT = -1;

  /** In place of a place: it would be inside a character. */
  static final int INSIDE = -2;

  static final Ruler CHARACTERS = new Ruler(null, false);

  /** Under {@code charset=raw} a character is a byte. */
  static final Ruler RAW = new Ruler(null, true);

  /** Null to count characters. */
  private final @Nullable Charset charset;

  private final boolean raw;
  private final int asciiWidth;

  /** By code point, in pages that are made when needed; 0 until it is known. */
  private final byte[][] widths;

  private Ruler(@Nullable Charset charset, boolean raw) {
    this.charset = charset;
    this.raw = raw;
    asciiWidth = charset == null ? 1 : bytesOf(" ", charset);
    widths = new byte[charset == null ? 0 : (Character.MAX_CODE_POINT >> Byte.SIZE) + 1][];
  }

  /** One thread uses it at a time. The charset must be {@link #isCountable}. */
  static Ruler ofBytes(Charset charset) {
    return new Ruler(charset, false);
  }

  /** False if the charset shifts between states, by bytes of which its text shows nothing. */
  static boolean isCountable(Charset charset) {
    return charset.canEncode()
        && "上 上".getBytes(charset).length - "上上".getBytes(charset).length == bytesOf(" ", charset);
  }

  boolean countsBytes() {
    return charset != null;
  }

  /** The place this far after {@code from}, or {@link #SHORT} or {@link #INSIDE}. */
  int advance(byte[] bytes, int from, int to, int width) {
    int end = (int) Math.min(to, (long) from + width);
    int at = raw ? end : asciiWidth == 1 ? Words.firstNonAscii(bytes, from, end) : from;
    int left = width - (at - from);
    while (left > 0 && at < to) {
      int start = at;
      do {
        at++;
      } while (at < to && (bytes[at] & 0xc0) == 0x80);
      left -= charset == null ? 1 : widthOf(bytes, start, at, charset);
    }
    return left == 0 ? at : left > 0 ? SHORT : INSIDE;
  }

  private int widthOf(byte[] bytes, int start, int end, Charset written) {
    int length = end - start;
    if (length == 1 || written.equals(UTF_8)) {
      return length * asciiWidth;
    }
    int point = bytes[start] & (0x7f >> length);
    for (int at = start + 1; at < end; at++) {
      point = point << 6 | (bytes[at] & 0x3f);
    }
    if (widths[point >> Byte.SIZE] == null) {
      widths[point >> Byte.SIZE] = new byte[1 << Byte.SIZE];
    }
    byte[] page = widths[point >> Byte.SIZE];
    if (page[point & 0xff] == 0) {
      page[point & 0xff] = (byte) bytesOf(Bytes.string(bytes, start, end), written);
    }
    return page[point & 0xff];
  }

  /** The difference leaves out a byte order mark. */
  private static int bytesOf(String character, Charset charset) {
    return character.repeat(2).getBytes(charset).length - character.getBytes(charset).length;
  }
}
