package dev.linewise.internal.source;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import net.jpountz.lz4.LZ4Factory;
import net.jpountz.lz4.LZ4FrameInputStream;
import net.jpountz.xxhash.XXHashFactory;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorInputStream;

/** The frames of the lz4 program. */
final class Lz4 implements Codec {
  private static final int FLAGS_AT = 4;
  private static final int INDEPENDENT_BLOCKS = 0x20;

  private Lz4() {}

  static Codec codec() {
    return new Lz4();
  }

  @Override
  public InputStream decompress(InputStream compressed) throws IOException {
    return Decompressed.of("lz4", compressed, Lz4::decoder);
  }

  /** lz4-java is much the quicker, but reads no blocks that refer to each other, as Python's do. */
  private static InputStream decoder(InputStream in) throws IOException {
    in.mark(FLAGS_AT + 1);
    byte[] header = Arrays.copyOf(in.readNBytes(FLAGS_AT + 1), FLAGS_AT + 1);
    in.reset();
    return (header[FLAGS_AT] & INDEPENDENT_BLOCKS) == 0
        ? new FramedLZ4CompressorInputStream(in, true)
        : new LZ4FrameInputStream(
            in,
            LZ4Factory.safeInstance().safeDecompressor(),
            XXHashFactory.safeInstance().hash32());
  }
}
