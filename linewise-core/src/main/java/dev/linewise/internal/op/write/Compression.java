package dev.linewise.internal.op.write;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdCompressCtx;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.zip.CRC32;
import java.util.zip.Deflater;

/**
 * The ways to compress output. Each makes parts that stand alone, so that threads can make them and
 * the file splits.
 */
public enum Compression {
  /** As BGZF, which any reader of gzip takes. */
  GZIP(".gz"),
  ZSTD(".zst");

  private static final int ZSTD_LEVEL = 3;

  /** The most data that is sure to fit a member of BGZF. */
  private static final int MEMBER_DATA = 0xff00;

  private static final int LONGEST_MEMBER = 1 << 16;

  /** A member's header, up to its length. */
  private static final String MEMBER_START = "1f8b08040000000000ff060042430200";

  private final String suffix;

  Compression(String suffix) {
    this.suffix = suffix;
  }

  public String suffix() {
    return suffix;
  }

  /** One part. That of no bytes ends a file. */
  byte[] compress(byte[] bytes, int length) {
    if (this == GZIP) {
      return members(bytes, length);
    }
    try (ZstdCompressCtx zstd = new ZstdCompressCtx().setLevel(ZSTD_LEVEL).setChecksum(true)) {
      byte[] frame = new byte[Math.toIntExact(Zstd.compressBound(length))];
      return Arrays.copyOf(frame, zstd.compressByteArray(frame, 0, frame.length, bytes, 0, length));
    }
  }

  private static byte[] members(byte[] bytes, int length) {
    ByteBuffer out =
        ByteBuffer.allocate((length / MEMBER_DATA + 1) * LONGEST_MEMBER)
            .order(ByteOrder.LITTLE_ENDIAN);
    byte[] header = HexFormat.of().parseHex(MEMBER_START);
    Deflater deflater = new Deflater(Deflater.DEFAULT_COMPRESSION, true);
    for (int from = 0; from < Math.max(1, length); from += MEMBER_DATA) {
      int size = Math.min(MEMBER_DATA, length - from);
      int start = out.position();
      out.put(header).putShort((short) 0);
      deflater.reset();
      deflater.setInput(bytes, from, size);
      deflater.finish();
      while (!deflater.finished()) {
        deflater.deflate(out);
      }
      CRC32 checksum = new CRC32();
      checksum.update(bytes, from, size);
      out.putInt((int) checksum.getValue()).putInt(size);
      out.putShort(start + header.length, (short) (out.position() - start - 1));
    }
    deflater.end();
    return Arrays.copyOf(out.array(), out.position());
  }
}
