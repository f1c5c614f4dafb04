package dev.linewise.internal.io;

import java.io.IOException;
import java.io.InputStream;

/**
 * The data from a place to the file's end, for a reader that wants one range and a little more to
 * finish a record. The rest is opened apart, so that an object store is not asked for much of it.
 */
public final class RangeAndRest extends BulkStream {
  private final Source source;
  private final long length;
  private long to;
  private InputStream in;

  public RangeAndRest(Source source, long from, long to, long length) throws IOException {
    this.source = source;
    this.length = length;
    this.to = from < to ? Math.min(to, length) : length;
    in = source.open(from, this.to);
  }

  @Override
  protected int readSome(byte[] target, int offset, int count) throws IOException {
    int read = in.read(target, offset, count);
    if (read >= 0 || to == length) {
      return read;
    }
    in.close();
    in = source.open(to, length);
    to = length;
    return in.read(target, offset, count);
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
