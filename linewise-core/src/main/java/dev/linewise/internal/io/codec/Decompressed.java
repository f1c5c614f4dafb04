package dev.linewise.internal.io.codec;

import com.github.luben.zstd.ZstdIOException;
import dev.linewise.internal.io.BulkStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.UnsynchronizedBufferedInputStream;
import org.tukaani.xz.MemoryLimitException;
import org.tukaani.xz.UnsupportedOptionsException;

/** A library's decompressing stream, with errors that say what to do. */
final class Decompressed extends BulkStream {
  /** Puts a library's stream around compressed bytes. */
  interface Decompressor {
    InputStream around(InputStream compressed) throws IOException;
  }

  private static final int BUFFER = 64 << 10;

  private final String codec;
  private final InputStream in;

  private Decompressed(String codec, InputStream in) {
    this.codec = codec;
    this.in = in;
  }

  /**
   * {@code codec} is its name in messages. The library gets a buffered stream that is not empty,
   * since no bytes at all are not compressed data.
   */
  static InputStream of(String codec, InputStream compressed, Decompressor decompressor)
      throws IOException {
    return unbuffered(
        codec,
        compressed,
        in -> {
          InputStream buffered =
              new UnsynchronizedBufferedInputStream.Builder()
                  .setInputStream(in)
                  .setBufferSize(BUFFER)
                  .get();
          buffered.mark(1);
          if (buffered.read() < 0) {
            throw new EOFException();
          }
          buffered.reset();
          return decompressor.around(buffered);
        });
  }

  /** The data from a decompressor that buffers its input and refuses an empty one itself. */
  static InputStream unbuffered(String codec, InputStream compressed, Decompressor decompressor)
      throws IOException {
    try {
      return new Decompressed(codec, decompressor.around(compressed));
    } catch (IOException | RuntimeException e) {
      IOUtils.closeQuietly(compressed);
      throw explained(codec, e);
    }
  }

  @Override
  protected int readSome(byte[] target, int offset, int length) throws IOException {
    try {
      return in.read(target, offset, length);
    } catch (IOException | RuntimeException e) {
      throw explained(codec, e);
    }
  }

  @Override
  public void close() throws IOException {
    in.close();
  }

  private static IOException explained(String codec, Exception cause) {
    if (cause instanceof UnsupportedException unsupported) {
      return unsupported;
    }
    if (cause instanceof UnsupportedOptionsException) {
      return new UnsupportedException(
          "the xz data has a newer filter or check", "decompress it with xz first");
    }
    if (cause instanceof ZstdIOException zstd
        && zstd.getErrorCode() == com.github.luben.zstd.Zstd.errDictionaryWrong()) {
      return new UnsupportedException(
          "the zstd data needs a dictionary", "decompress it with zstd -d -D first");
    }
    if (cause instanceof MemoryLimitException) {
      return new IOException(
          "xz needs more memory ("
              + cause.getMessage()
              + "); raise Java's -Xmx, or get the file again if it is damaged",
          cause);
    }
    String detail = cause.getMessage() == null ? "" : " (" + cause.getMessage() + ")";
    return new IOException(
        "the file is truncated, damaged or not "
            + codec
            + detail
            + "; get it again, or give it the suffix of what it holds",
        cause);
  }
}
