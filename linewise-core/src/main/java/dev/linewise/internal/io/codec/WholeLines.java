package dev.linewise.internal.io.codec;

import dev.linewise.internal.io.BulkStream;
import dev.linewise.internal.io.DataFile;
import dev.linewise.internal.io.RangeAndRest;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;

/** The bytes of the lines that start in a range of a file, so that no character is cut in two. */
public final class WholeLines extends BulkStream {
  private final InputStream in;

  /** The bytes up to the range's last, after which the next CR or LF ends the stream. */
  private long left;

  private boolean started;
  private boolean ended;

  public WholeLines(DataFile file, long from, long to) throws IOException {
    long first = Math.max(0, from - 1);
    in = new BufferedInputStream(new RangeAndRest(file::open, first, to, file.length()));
    left = to - 1 - first;
    started = from == 0;
    ended = from >= to;
  }

  @Override
  protected int readSome(byte[] target, int offset, int length) throws IOException {
    while (!started && !ended) {
      ended = left-- <= 0;
      started = isLineEnd(in.read());
    }
    if (ended) {
      return -1;
    }
    int read = in.read(target, offset, length);
    for (long i = Math.max(0, left); i < read; i++) {
      if (isLineEnd(target[offset + (int) i])) {
        ended = true;
        return (int) i + 1;
      }
    }
    left -= read;
    return read;
  }

  private static boolean isLineEnd(int value) {
    return value == '\n' || value == '\r';
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
