package dev.linewise.internal.exec.pipeline;

import static java.util.Objects.requireNonNull;

import dev.linewise.internal.bytes.Window;
import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * A worker's bytes: its block, and in front of that the record which the block before left open.
 */
final class BlockBuffer {
  /** Room in front of a block for that record. */
  private static final int HEADROOM = 64 << 10;

  /** The room grows up to this where records are long, so that their blocks' guesses are of use. */
  private static final int MOST_HEADROOM = 4 << 20;

  /** A block that decompresses to more is read on once its position is confirmed. */
  private static final int MOST_READ_AHEAD = 8 << 20;

  private static final int READ_SIZE = 256 << 10;

  private Window window = new Window(HEADROOM);
  private int headroom = HEADROOM;

  /** The buffer that joining left free, to carry the next tail on. */
  private Window spare = new Window(0);

  /** The rest of the block, if it has not all been read. */
  private @Nullable InputStream unread;

  private boolean endsFile;

  /** Bytes still to drop before the first record. */
  private long skip;

  /** Joining and passing on may replace it. */
  Window window() {
    return window;
  }

  /** Takes a block's stream, to be read later. */
  void open(InputStream block, boolean last) {
    unread = block;
    endsFile = last;
  }

  /** Reads the block, which has about this many bytes, as far as is safe before its turn. */
  void readAhead(long size) throws IOException {
    // One byte more than a plain block shows that it has ended.
    int count = (int) Math.max(READ_SIZE, size) + 1;
    while (hasUnread() && window.size() < MOST_READ_AHEAD) {
      // Left to make room itself, the window would give up its headroom, and the guess with it.
      window.ensureCapacity(window.to + count);
      read(count);
    }
  }

  boolean hasUnread() {
    return unread != null;
  }

  /** Reads on, at least until the window has this size or the block has ended. */
  void readUpTo(int size) throws IOException {
    read(Math.max(READ_SIZE, size - window.size()));
    dropSkipped();
  }

  /**
   * Puts the tail of the block before in front of this one, and drops this many bytes. Returns
   * whether the block's bytes are all still in their places.
   */
  boolean join(Window tail, long skip, boolean keepPlaces) {
    headroom = (int) Math.max(headroom, Math.min(MOST_HEADROOM, 2L * tail.size()));
    boolean inPlace = (keepPlaces || tail.size() <= HEADROOM) && window.prepend(tail);
    if (inPlace) {
      spare = tail;
    } else {
      tail.append(window);
      spare = window;
      window = tail;
    }
    this.skip = skip;
    dropSkipped();
    return inPlace && skip == 0;
  }

  long leftToSkip() {
    return skip;
  }

  /**
   * What is not scanned, for the next block. A long record is passed on in its buffer, unless that
   * is still in use, so that it is not copied for every block.
   */
  Window takeTail(boolean inUse) {
    Window free = emptied(spare, 0);
    spare = new Window(0);
    if (window.size() <= HEADROOM || inUse) {
      free.append(window);
      return free;
    }
    Window tail = window;
    window = free;
    return tail;
  }

  /** Gets ready for the next block. */
  void clear() {
    IOUtils.closeQuietly(unread);
    unread = null;
    window = emptied(window, headroom);
  }

  /** A buffer that a very long record has blown up is let go. */
  private static Window emptied(Window used, int headroom) {
    if (used.bytes.length > 2 * MOST_READ_AHEAD) {
      return new Window(headroom);
    }
    used.clear(headroom);
    return used;
  }

  private void read(int count) throws IOException {
    InputStream in = requireNonNull(unread);
    if (!window.fill(in, count)) {
      unread = null;
      in.close();
      if (endsFile) {
        window.end();
      }
    }
  }

  private void dropSkipped() {
    int dropped = (int) Math.min(skip, window.size());
    window.from += dropped;
    skip -= dropped;
  }
}
