package dev.linewise.internal.io.codec;

import dev.linewise.internal.bytes.Window;
import dev.linewise.internal.bytes.Words;
import dev.linewise.internal.io.BulkStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import net.jpountz.lz4.LZ4Factory;
import net.jpountz.lz4.LZ4FrameInputStream;
import net.jpountz.xxhash.XXHashFactory;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorInputStream;
import org.apache.commons.io.IOUtils;

/** The frames of the lz4 program. One file may hold frames of every kind. */
final class Lz4 implements Codec {
  private static final int MAGIC = 0x184d2204;
  private static final int LEGACY_MAGIC = 0x184c2102;
  private static final int SKIPPABLE_MAGIC = 0x184d2a50;
  private static final int INDEPENDENT_BLOCKS = 0x20;
  private static final int DICTIONARY = 1;
  private static final int LEGACY_BLOCK = 8 << 20;

  private Lz4() {}

  static Codec codec() {
    return new Lz4();
  }

  /** Whether its first frame of data is lz4. Skippable frames before it are also those of zstd. */
  static boolean hasFirstFrame(Window head) {
    for (long at = head.from; at + Integer.BYTES <= head.to; ) {
      long header = Words.get(head.bytes, (int) at);
      if (!isSkippable(header)) {
        return (int) header == MAGIC || (int) header == LEGACY_MAGIC;
      }
      at += skippableSize(header);
    }
    return false;
  }

  @Override
  public InputStream decompress(InputStream compressed) throws IOException {
    return Decompressed.of("lz4", compressed, in -> new Members(in, Lz4::frame));
  }

  /** lz4-java is much the quicker, but reads no blocks that refer to each other, as Python's do. */
  private static InputStream frame(InputStream in) throws IOException {
    long header = peek(in);
    int flags = (int) (header >>> Integer.SIZE);
    if (isSkippable(header)) {
      IOUtils.skipFully(in, skippableSize(header));
      return InputStream.nullInputStream();
    } else if ((int) header == LEGACY_MAGIC) {
      return new LegacyFrame(in);
    } else if ((int) header != MAGIC) {
      throw new IOException("no frame starts where one should");
    } else if ((flags & DICTIONARY) != 0) {
      throw new UnsupportedException(
          "the lz4 data needs a dictionary", "decompress it with lz4 -d -D first");
    }
    return (flags & INDEPENDENT_BLOCKS) == 0
        ? new FramedLZ4CompressorInputStream(in, false)
        : new LZ4FrameInputStream(
            in,
            LZ4Factory.safeInstance().safeDecompressor(),
            XXHashFactory.safeInstance().hash32(),
            true);
  }

  private static boolean isSkippable(long header) {
    return ((int) header & ~0xf) == SKIPPABLE_MAGIC;
  }

  private static long skippableSize(long header) {
    return Long.BYTES + (header >>> Integer.SIZE);
  }

  /** The next eight bytes as a little-endian number, with zeros for those past the end. */
  private static long peek(InputStream in) throws IOException {
    byte[] bytes = new byte[Long.BYTES];
    in.mark(bytes.length);
    in.readNBytes(bytes, 0, bytes.length);
    in.reset();
    return Words.get(bytes, 0);
  }

  /** What {@code lz4 -l} writes: blocks with their sizes, up to a number that can be no size. */
  private static final class LegacyFrame extends BulkStream {
    private static final int LONGEST_STORED = LEGACY_BLOCK + LEGACY_BLOCK / 255 + 16;

    private final InputStream in;
    private final ByteBuffer block = ByteBuffer.allocate(LEGACY_BLOCK).limit(0);

    LegacyFrame(InputStream in) throws IOException {
      this.in = in;
      IOUtils.skipFully(in, Integer.BYTES);
    }

    @Override
    protected int readSome(byte[] target, int offset, int length) throws IOException {
      while (!block.hasRemaining()) {
        int size = (int) peek(in);
        if (size <= 0 || size > LONGEST_STORED) {
          return -1;
        }
        IOUtils.skipFully(in, Integer.BYTES);
        byte[] stored = IOUtils.toByteArray(in, size);
        block
            .clear()
            .limit(LZ4Factory.safeInstance().safeDecompressor().decompress(stored, block.array()));
      }
      int count = Math.min(length, block.remaining());
      block.get(target, offset, count);
      return count;
    }
  }
}
