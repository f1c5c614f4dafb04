package dev.linewise.internal.input;

import dev.linewise.internal.source.BulkStream;
import dev.linewise.internal.source.DataFile;
import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.atomic.AtomicLong;

/** A file that counts the bytes read from it. */
record CountingFile(DataFile file, AtomicLong bytesRead) implements DataFile {
  @Override
  public String name() {
    return file.name();
  }

  @Override
  public String location() {
    return file.location();
  }

  @Override
  public long length() {
    return file.length();
  }

  @Override
  public String version() {
    return file.version();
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
      public void close() throws IOException {
        in.close();
      }
    };
  }
}
