package dev.linewise.internal.bytes;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/**
 * The bytes that are read but not yet scanned, {@code [from, to)} of a padded array.
 *
 * <p>Until the data has ended, scanners see all but the last byte. So they may always look one byte
 * past their limit, to tell CRLF from CR, and the scan that ends the data knows that it does. A
 * line that a pipe has just finished is seen whole, so that it need not wait for the next.
 */
public final class Window {
  public byte[] bytes;
  public int from;
  public int to;
  private boolean ended;

  /** Whether a pipe has paused after an LF, which ends its line whatever comes next. */
  private boolean paused;

  /** An empty window with room for this many bytes to be put in front without copying. */
  public Window(int headroom) {
    bytes = new byte[headroom + Words.PADDING];
    clear(headroom);
  }

  public void clear(int headroom) {
    ensureCapacity(headroom);
    from = headroom;
    to = headroom;
    ended = false;
    paused = false;
  }

  public int size() {
    return to - from;
  }

  /** Whether no data follows what is here. */
  public boolean ended() {
    return ended;
  }

  public void end() {
    ended = true;
    bytes[to] = 0;
  }

  /** Where a scan of this window stops. */
  public int limit() {
    return ended || paused ? to : Math.max(from, to - 1);
  }

  /** Appends {@code count} bytes, or fewer and returns false if the stream ends first. */
  public boolean fill(InputStream in, int count) throws IOException {
    makeRoom(count);
    int read = in.readNBytes(bytes, to, count);
    to += read;
    paused = false;
    return read == count;
  }

  /**
   * Appends what a pipe has ready: at least {@code least} bytes and at most {@code most}. Returns
   * false if it ends first.
   */
  public boolean fillReady(InputStream in, int least, int most) throws IOException {
    makeRoom(most);
    paused = false;
    for (int full = to + most, enough = to + least; to < enough; ) {
      int read = in.read(bytes, to, full - to);
      if (read < 0) {
        return false;
      }
      to += read;
    }
    pauseIf(bytes[to - 1] == '\n');
    return true;
  }

  /** Appends what another window holds, and ends if it has ended. */
  public void append(Window next) {
    makeRoom(next.size());
    System.arraycopy(next.bytes, next.from, bytes, to, next.size());
    to += next.size();
    pauseIf(next.paused);
    if (next.ended) {
      end();
    }
  }

  /** Puts what another window holds in front, if it fits there. */
  public boolean prepend(Window earlier) {
    if (earlier.size() > from) {
      return false;
    }
    from -= earlier.size();
    System.arraycopy(earlier.bytes, earlier.from, bytes, from, earlier.size());
    return true;
  }

  /** Grows the array to hold places up to {@code end}, keeping every byte at its place. */
  public void ensureCapacity(int end) {
    if (end + Words.PADDING > bytes.length) {
      long grown = Math.max(end + Words.PADDING, bytes.length * 3L / 2);
      bytes = Arrays.copyOf(bytes, (int) Math.min(grown, Integer.MAX_VALUE - 8));
    }
  }

  private void pauseIf(boolean afterLine) {
    paused = afterLine;
    bytes[to] = 0;
  }

  private void makeRoom(int count) {
    // Moving a short remainder down keeps the bytes in use where the cache has them.
    if (to + count + Words.PADDING > bytes.length || size() < from - count) {
      if (size() > 0) {
        System.arraycopy(bytes, from, bytes, 0, size());
        to = size();
        from = 0;
      }
      ensureCapacity(to + count);
    }
  }
}
