package dev.linewise.hadoop.internal;

import dev.linewise.internal.io.BulkStream;
import dev.linewise.internal.io.codec.Codec;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.apache.hadoop.io.IOUtils;
import org.apache.hadoop.io.compress.BlockDecompressorStream;
import org.apache.hadoop.io.compress.CompressionCodec;

/** Any codec that Hadoop is configured with. Its files do not split. */
record ConfiguredCodec(CompressionCodec codec) implements Codec {
  @Override
  public InputStream decompress(InputStream in) throws IOException {
    Compressed compressed = new Compressed(new BufferedInputStream(in, 64 << 10));
    try {
      InputStream data = codec.createInputStream(compressed);
      compressed.inBlocks = data instanceof BlockDecompressorStream;
      return new Checked(data, compressed);
    } catch (IOException | RuntimeException | LinkageError e) {
      IOUtils.closeStream(compressed);
      throw new IOException(
          codec.getClass().getSimpleName() + " cannot start (" + e + "); add the library it needs",
          e);
    }
  }

  /** Turns each way in which a decoder meets bad data into one error. */
  private static final class Checked extends BulkStream {
    private final InputStream data;
    private final Compressed compressed;
    private boolean ended;

    Checked(InputStream data, Compressed compressed) {
      this.data = data;
      this.compressed = compressed;
    }

    @Override
    protected int readSome(byte[] target, int offset, int length) throws IOException {
      int read;
      try {
        read = ended ? -1 : data.read(target, offset, length);
      } catch (IOException | RuntimeException | InternalError | OutOfMemoryError e) {
        // Block codecs allocate as much as any four bytes tell them to.
        throw new IOException(damaged(" (" + e.getMessage() + ")"), e);
      }
      if (read < 0 && !ended && !compressed.endedCleanly()) {
        throw new IOException(damaged(""));
      }
      ended = read < 0;
      return read;
    }

    private static String damaged(String detail) {
      return "the compressed data is cut short, damaged or not what the file's name says"
          + detail
          + "; get a whole copy, or rename the file";
    }

    @Override
    public void close() throws IOException {
      data.close();
    }
  }

  /**
   * Hadoop's block codecs (snappy, lz4) stop quietly wherever their input ends. So theirs gets an
   * empty block appended, at which they stop if, and only if, the block before it was whole.
   */
  private static final class Compressed extends BulkStream {
    private static final int EMPTY_BLOCK = Integer.BYTES;

    private final InputStream in;
    private boolean inBlocks;
    private int readPastEnd;

    Compressed(InputStream in) {
      this.in = in;
    }

    @Override
    protected int readSome(byte[] target, int offset, int length) throws IOException {
      int read = in.read(target, offset, length);
      if (read >= 0 || !inBlocks || ++readPastEnd > EMPTY_BLOCK) {
        return read;
      }
      target[offset] = 0;
      return 1;
    }

    boolean endedCleanly() throws IOException {
      return !inBlocks || readPastEnd == EMPTY_BLOCK || (readPastEnd == 0 && in.read() < 0);
    }

    @Override
    public void close() throws IOException {
      in.close();
    }
  }
}
