package dev.linewise.internal.source;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.UnsynchronizedBufferedInputStream;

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

  /** {@code codec} is its name in messages. No bytes at all are not compressed data. */
  static InputStream of(String codec, InputStream compressed, Decompressor decompressor)
      throws IOException {
    try {
      InputStream buffered =
          new UnsynchronizedBufferedInputStream.Builder()
              .setInputStream(compressed)
              .setBufferSize(BUFFER)
              .get();
      buffered.mark(1);
      if (buffered.read() < 0) {
        throw new EOFException();
      }
      buffered.reset();
      return new Decompressed(codec, decompressor.around(buffered));
    } catch (IOException | RuntimeException e) {
      IOUtils.closeQuietly(compressed);
      throw fault(codec, e);
    }
  }

  @Override
  protected int readSome(byte[] target, int offset, int length) throws IOException {
    try {
      return in.read(target, offset, length);
    } catch (IOException | RuntimeException e) {
      throw fault(codec, e);
    }
  }

  @Override
  public void close() throws IOException {
    in.close();
  }

  private static IOException fault(String codec, Exception cause) {
    String detail = cause.getMessage() == null ? "" : " (" + cause.getMessage() + ")";
    return new IOException(
        "the file is truncated, damaged or not "
            + codec
            + detail
            + "; get it again, or give it the suffix of what it holds",
        cause);
  }
}
