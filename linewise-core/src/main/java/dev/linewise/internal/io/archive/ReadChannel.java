package dev.linewise.internal.io.archive;

import dev.linewise.internal.io.DataFile;
import dev.linewise.internal.io.codec.Padding;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.NonWritableChannelException;
import java.nio.channels.SeekableByteChannel;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** The bytes of an archive that is being listed. It reads on past short gaps. */
final class ReadChannel implements SeekableByteChannel {
  /** Opens the bytes from a place to their end. */
  interface Opener {
    InputStream open(long from) throws IOException;
  }

  private static final int BUFFER = 16 << 10;

  private final Opener opener;
  private final long size;
  private final long longestSkip;
  private @Nullable InputStream in;
  private long streamPosition;
  private long position;

  ReadChannel(Opener opener, long size, long longestSkip) {
    this.opener = opener;
    this.size = size;
    this.longestSkip = longestSkip;
  }

  static ReadChannel of(DataFile file) {
    return new ReadChannel(from -> file.open(from, file.length()), file.length(), file.blockSize());
  }

  /** Throws unless only padding is left. It reads all that, so a codec checks its data. */
  void skipPadding() throws IOException {
    Padding.skip(stream());
  }

  private InputStream stream() throws IOException {
    InputStream current = in;
    if (current == null || position < streamPosition || position - streamPosition > longestSkip) {
      close();
      current = new BufferedInputStream(opener.open(position), BUFFER);
      in = current;
    } else {
      IOUtils.skipFully(current, position - streamPosition);
    }
    streamPosition = position;
    return current;
  }

  @Override
  public int read(ByteBuffer target) throws IOException {
    if (position >= size) {
      return -1;
    }
    byte[] bytes = stream().readNBytes(target.remaining());
    if (bytes.length == 0 && target.hasRemaining()) {
      return -1;
    }
    target.put(bytes);
    position += bytes.length;
    streamPosition = position;
    return bytes.length;
  }

  @Override
  public long position() {
    return position;
  }

  @Override
  public SeekableByteChannel position(long place) throws IOException {
    if (place < 0) {
      throw new IOException("a place in it is before its start");
    }
    position = place;
    return this;
  }

  @Override
  public long size() {
    return size;
  }

  @Override
  public int write(ByteBuffer source) {
    throw new NonWritableChannelException();
  }

  @Override
  public SeekableByteChannel truncate(long length) {
    throw new NonWritableChannelException();
  }

  @Override
  public boolean isOpen() {
    return true;
  }

  @Override
  public void close() throws IOException {
    InputStream open = in;
    in = null;
    IOUtils.close(open);
  }
}
