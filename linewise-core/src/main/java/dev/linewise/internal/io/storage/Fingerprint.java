package dev.linewise.internal.io.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.linewise.internal.io.DataFile;
import dev.linewise.internal.io.codec.Charsets;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.zip.CRC32;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * A look at a few places of a file, both ends among them. It tells a file that has grown from one
 * that was written anew.
 *
 * @param charset in which its line ends can be found; null for data that is no text
 * @param lastLine where its unfinished last line starts: the length if it has none, and {@link
 *     #FAR_BACK} if that is before what was looked at
 */
public record Fingerprint(long checksum, @Nullable Charset charset, long lastLine) {
  static final long FAR_BACK = -1;
  private static final int SPOT = 4096;

  public static Fingerprint of(DataFile file, long length, int spots) throws IOException {
    CRC32 checksum = new CRC32();
    boolean whole = covers(length, spots);
    byte[] head = bytes(file, 0, whole ? length : SPOT);
    byte[] tail = head;
    checksum.update(head);
    for (int i = 1; i < spots && !whole; i++) {
      long from = (length - SPOT) * i / (spots - 1);
      tail = bytes(file, from, from + SPOT);
      checksum.update(tail);
    }
    Charset charset = Charsets.ofMark(head);
    if (charset == null && !hasZero(head) && !hasZero(tail)) {
      charset = UTF_8;
    }
    long lastLine = charset == null ? length : lineStart(tail, length - tail.length, charset);
    return new Fingerprint(checksum.getValue(), charset, lastLine);
  }

  /** Whether it is of all the bytes of such a file. */
  static boolean covers(long length, int spots) {
    return length <= (long) spots * SPOT;
  }

  /** Where a file's text ends, given what it has grown by: before its last line if that goes on. */
  long end(DataFile file, long length, byte[] next) throws IOException {
    if (charset == null || isLineEnd(next, 0, charset)) {
      return length;
    }
    long start = lastLine;
    for (long to = length; start == FAR_BACK; ) {
      long from = Math.max(0, to - 1) >> 20 << 20;
      start = lineStart(bytes(file, from, to), from, charset);
      to = from;
    }
    return start;
  }

  /** Bytes as they are now. */
  private static byte[] bytes(DataFile file, long from, long to) throws IOException {
    try (InputStream in = file.openAnyVersion(from, to)) {
      return IOUtils.toByteArray(in, (int) (to - from));
    }
  }

  /** Where the last line starts, given the bytes of a file from an offset on. */
  private static long lineStart(byte[] bytes, long offset, Charset charset) {
    int width = "\n".getBytes(charset).length;
    for (int at = bytes.length - width; at >= 0; at--) {
      if ((offset + at) % width == 0 && isLineEnd(bytes, at, charset)) {
        return offset + at + width;
      }
    }
    return offset == 0 ? 0 : FAR_BACK;
  }

  private static boolean isLineEnd(byte[] bytes, int at, Charset charset) {
    if (charset.equals(UTF_8)) {
      return bytes[at] == '\n' || bytes[at] == '\r';
    }
    char first = new String(bytes, at, Math.min(4, bytes.length - at), charset).charAt(0);
    return first == '\n' || first == '\r';
  }

  private static boolean hasZero(byte[] bytes) {
    return new String(bytes, StandardCharsets.ISO_8859_1).indexOf(0) >= 0;
  }
}
