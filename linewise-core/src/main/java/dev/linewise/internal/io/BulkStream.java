package dev.linewise.internal.io;

import java.io.IOException;
import java.io.InputStream;

/** A stream made for reading into arrays. */
public abstract class BulkStream extends InputStream {
  /** Reads from 1 up to {@code length} bytes, which is above 0; returns -1 at the end. */
  protected abstract int readSome(byte[] target, int offset, int length) throws IOException;

  @Override
  public final int read(byte[] target, int offset, int length) throws IOException {
    return length == 0 ? 0 : readSome(target, offset, length);
  }

  @Override
  public final int read() throws IOException {
    byte[] one = new byte[1];
    return readSome(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
  }
}
