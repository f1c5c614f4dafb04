package dev.linewise.internal.query.input;

import dev.linewise.internal.io.BulkStream;
import dev.linewise.internal.io.DataFile;
import dev.linewise.internal.io.WatchedFile;
import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.atomic.AtomicLong;

/** A file that counts the bytes read from it. */
final class CountingFile extends WatchedFile {
  private final AtomicLong bytesRead;

  CountingFile(DataFile file, AtomicLong bytesRead) {
    super(file);
    this.bytesRead = bytesRead;
  }

  @Override
  public InputStream open(long from, long to) throws IOException {
    InputStream in = file.open(from, to);
    return new BulkStream() {
      @Override
      protected int readSome(byte[] target, int offset, int length) throws IOException {
        int read = in.read(target, offset, length);
        bytesRead.addAndGet(Math.max(0, read));
        return read;
      }

      @Override
      public int available() throws IOException {
        return in.available();
      }

      @Override
      public void close() throws IOException {
        in.close();
      }
    };
  }
}
