package dev.linewise.internal.io.codec;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.zip.CRC32;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;

/**
 * What inflating needs to go on inside a gzip member, and to check the member at its end.
 *
 * @param crc the checksum of the member's data so far
 * @param size the length of that data, modulo 2 to the 32 as in the trailer
 * @param window the last 32 KiB of that data
 */
record GzipState(int crc, int size, byte[] window) {
  static final int WINDOW = 32 << 10;
  private static final int POLYNOMIAL = 0xedb88320;

  byte[] toBytes() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    Deflater deflater = new Deflater(Deflater.BEST_SPEED);
    try (DataOutputStream out = new DataOutputStream(new DeflaterOutputStream(bytes, deflater))) {
      out.writeInt(crc);
      out.writeInt(size);
      out.write(window);
    } finally {
      deflater.end();
    }
    return bytes.toByteArray();
  }

  static GzipState of(byte[] bytes) throws IOException {
    try (DataInputStream in =
        new DataInputStream(new InflaterInputStream(new ByteArrayInputStream(bytes)))) {
      return new GzipState(in.readInt(), in.readInt(), in.readAllBytes());
    }
  }

  /** A CRC32 cannot be set, so it is given the four bytes whose checksum is {@link #crc}. */
  void restore(CRC32 checksum) {
    int register = ~crc;
    for (int bit = 0; bit < Integer.SIZE; bit++) {
      register = register < 0 ? (register ^ POLYNOMIAL) << 1 | 1 : register << 1;
    }
    checksum.reset();
    checksum.update(
        ByteBuffer.allocate(Integer.BYTES).putInt(Integer.reverseBytes(~register)).array());
  }
}
