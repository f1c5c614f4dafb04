package dev.linewise.internal.io.codec;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.linewise.internal.io.BulkStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.CoderResult;

/**
 * Turns text into UTF-8. Bytes that do not decode become FF, which is never valid UTF-8, so that
 * they are reported later, with their line.
 */
public final class Transcoder extends BulkStream {
  private static final int CHUNK = 16 << 10;

  private final InputStream in;
  private final CharsetDecoder decoder;
  private final CharsetEncoder encoder = UTF_8.newEncoder();
  private final boolean lineEndsAreBytes;
  private final ByteBuffer encoded = ByteBuffer.allocate(CHUNK).flip();
  private final CharBuffer chars = CharBuffer.allocate(CHUNK);
  private final ByteBuffer utf8 = ByteBuffer.allocate(3 * CHUNK + 1).flip();
  private boolean starved = true;
  private boolean inputEnded;
  private boolean flushed;

  public Transcoder(InputStream in, Charset charset) {
    this.in = in;
    this.decoder = charset.newDecoder();
    this.lineEndsAreBytes = Charsets.splits(charset);
  }

  @Override
  protected int readSome(byte[] target, int offset, int length) throws IOException {
    while (!utf8.hasRemaining()) {
      if (flushed) {
        return -1;
      }
      transcodeChunk();
    }
    int count = Math.min(length, utf8.remaining());
    utf8.get(target, offset, count);
    return count;
  }

  private void transcodeChunk() throws IOException {
    if (starved) {
      encoded.compact();
      int read = in.read(encoded.array(), encoded.position(), encoded.remaining());
      inputEnded = read < 0;
      encoded.position(encoded.position() + Math.max(0, read)).flip();
    }
    CoderResult result = decoder.decode(encoded, chars.clear(), inputEnded);
    starved = result.isUnderflow();
    if (starved && inputEnded) {
      flushed = true;
      decoder.flush(chars);
    }
    boolean loneSurrogate = encoder.reset().encode(chars.flip(), utf8.clear(), true).isError();
    while (loneSurrogate) {
      utf8.put((byte) 0xff);
      chars.get();
      loneSurrogate = encoder.encode(chars, utf8, true).isError();
    }
    if (result.isError()) {
      utf8.put((byte) 0xff);
      // Some decoders count the line end after a bad byte as part of the error.
      int unit = lineEndsAreBytes ? 1 : decoder.charset().name().contains("16") ? 2 : 4;
      encoded.position(encoded.position() + Math.min(unit, result.length()));
    }
    utf8.flip();
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
