package dev.linewise.internal.bytes;

/** The byte order mark of UTF-8. */
public final class Utf8Bom {
  public static final byte FIRST_BYTE = (byte) 0xef;
  public static final int LENGTH = 3;

  private static final byte[] BYTES = {FIRST_BYTE, (byte) 0xbb, (byte) 0xbf};

  private Utf8Bom() {}

  /** The place after the mark that a slice starts with; {@code from} if it starts with none. */
  public static int skip(byte[] bytes, int from, int to) {
    return Bytes.startsWith(bytes, from, to, BYTES) ? from + LENGTH : from;
  }
}
