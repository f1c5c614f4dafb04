package dev.linewise.internal.io;

import java.io.IOException;
import java.io.InputStream;

/** The next bytes of a file, which must still be there. */
public final class ExactStream extends BulkStream {
  /** The JDK keeps a native buffer as large as a thread's largest read. */
  private static final int LARGEST_READ = 1 << 20;

  private final InputStream in;
  private long left;

  public ExactStream(InputStream in, long length) {
    this.in = in;
    this.left = length;
  }

  @Override
  protected int readSome(byte[] target, int offset, int length) throws IOException {
    if (left <= 0) {
      return -1;
    }
    int read = in.read(target, offset, (int) Math.min(Math.min(length, LARGEST_READ), left));
    if (read < 0) {
      throw new IOException("the file changed while it was read: it is shorter now; run again");
    }
    left -= read;
    return read;
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
