package dev.linewise.internal.source;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.linewise.internal.bytes.Window;
import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.jspecify.annotations.Nullable;

/** bzip2 as one stream. Splitting it takes Hadoop's decoder. */
final class Bzip2 implements Codec {
  private static final int SIGNATURE = 10;

  private Bzip2() {}

  static Codec codec() {
    return new Bzip2();
  }

  /** Whether the marker of a block, or of the end, follows the header, which alone is also text. */
  static boolean hasFirstBlock(Window head) {
    String start = new String(head.bytes, head.from, Math.min(head.size(), SIGNATURE), ISO_8859_1);
    return start.matches("BZh[1-9](1AY&SY|\\x17rE8P\\x90)");
  }

  @Override
  public InputStream decompress(InputStream compressed) throws IOException {
    return Decompressed.of("bzip2", compressed, Streams::new);
  }

  /** The library would go on from stream to stream too, but takes padding for damage. */
  private static final class Streams extends BulkStream {
    private final InputStream in;
    private @Nullable InputStream current;

    Streams(InputStream in) throws IOException {
      this.in = in;
      current = new BZip2CompressorInputStream(in);
    }

    @Override
    protected int readSome(byte[] target, int offset, int length) throws IOException {
      while (current != null) {
        int read = current.read(target, offset, length);
        if (read >= 0) {
          return read;
        }
        in.mark(1);
        if (in.read() > 0) {
          in.reset();
          current = new BZip2CompressorInputStream(in);
        } else {
          Padding.skip(in);
          current = null;
        }
      }
      return -1;
    }

    @Override
    public void close() throws IOException {
      in.close();
    }
  }
}
