package dev.linewise.internal.exec.split;

import dev.linewise.internal.io.BulkStream;
import dev.linewise.internal.io.RangeAndRest;
import dev.linewise.internal.io.Source;
import dev.linewise.internal.io.codec.Restart;
import dev.linewise.internal.io.codec.Restarts;
import dev.linewise.internal.query.input.InputFile;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A file's data from one cut to the end of the file, noting where in the data each later cut falls.
 * Segment {@code i} lies between cuts {@code i} and {@code i + 1}.
 */
final class Segments extends BulkStream {
  static final long UNKNOWN = Long.MAX_VALUE / 2;

  private final Source source;
  private final long[] cuts;
  private final long[] ends;
  private final long length;
  private final @Nullable Restarts found;
  private @Nullable InputStream current;
  private int segment;
  private long bytesRead;

  Segments(InputFile file, List<Restart> restarts, long[] cuts) throws IOException {
    found = null;
    this.source = file.source(restarts);
    this.cuts = cuts;
    this.length = file.length();
    ends = new long[cuts.length];
    Arrays.fill(ends, UNKNOWN);
    if (file.isPlain() && file.layout().footerLines() == 0) {
      for (segment = 0; segment + 1 < cuts.length; segment++) {
        ends[segment] = cuts[segment + 1] - cuts[0];
      }
      current = new RangeAndRest(source, cuts[0], cuts[cuts.length - 1], length);
    }
  }

  /**
   * Data that is already open. It is segment 1, unless it is cut at the points being found in it.
   */
  Segments(InputStream data, @Nullable Restarts found) {
    this.found = found;
    source = (from, to) -> data;
    cuts = new long[] {0, 0};
    ends = new long[] {0, UNKNOWN};
    segment = 1;
    length = UNKNOWN;
    current = data;
  }

  /** The bytes of data read so far. */
  long bytesRead() {
    return bytesRead;
  }

  /**
   * The bytes of data up to the end of a segment; {@link #UNKNOWN} at most until reading has passed
   * it.
   */
  long end(int index) {
    if (found != null) {
      return index + 1 < found.count() ? found.offset(index + 1) : ends[1];
    }
    return ends[index];
  }

  @Override
  protected int readSome(byte[] target, int offset, int count) throws IOException {
    while (segment < cuts.length) {
      InputStream in = current;
      if (in == null) {
        long to = segment + 1 < cuts.length ? cuts[segment + 1] : length;
        in = cuts[segment] < to ? source.open(cuts[segment], to) : InputStream.nullInputStream();
        current = in;
      }
      int read = in.read(target, offset, count);
      if (read >= 0) {
        bytesRead += read;
        return read;
      }
      close();
      ends[segment++] = bytesRead;
    }
    return -1;
  }

  @Override
  public void close() throws IOException {
    InputStream in = current;
    current = null;
    if (in != null) {
      in.close();
    }
  }
}
