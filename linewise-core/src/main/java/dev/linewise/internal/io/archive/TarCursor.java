package dev.linewise.internal.io.archive;

import dev.linewise.internal.io.BulkStream;
import dev.linewise.internal.io.ExactStream;
import dev.linewise.internal.io.FileVersion;
import dev.linewise.internal.io.storage.Storage;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * A place in the data of a compressed tar file, which can only move on. When a member is closed its
 * cursor is kept for a later member, so reading them in order decompresses the file once.
 *
 * <p>A task gets its members one by one, and nothing tells which is its last. So the idle cursors
 * belong to the process, and are closed when they have not been used for a few seconds.
 */
final class TarCursor {
  /** Tells archives apart, and the jobs that read them, which may have different rights. */
  record Key(Storage storage, String location, FileVersion version) {}

  /** Opens the data at its start. */
  interface Opener {
    InputStream open() throws IOException;
  }

  private static final int MOST_IDLE = 64;
  private static final long IDLE_SECONDS = 5;

  /** The cursors that nobody uses, the one idle longest first. It guards {@link #sweeping} too. */
  private static final List<TarCursor> IDLE = new ArrayList<>();

  private static boolean sweeping;

  private final Key key;
  private final InputStream data;
  private long position;
  private long idleSince;

  private TarCursor(Key key, InputStream data) {
    this.key = key;
    this.data = data;
  }

  /** A range of an archive's data. */
  static InputStream open(Key key, Opener opener, long from, long length) throws IOException {
    TarCursor idle = take(key, from);
    TarCursor cursor = idle != null ? idle : new TarCursor(key, opener.open());
    return new ExactStream(cursor.new Lease(from), length);
  }

  /** The idle cursor that has least far to go. */
  private static @Nullable TarCursor take(Key key, long place) {
    synchronized (IDLE) {
      TarCursor nearest = null;
      for (TarCursor cursor : IDLE) {
        if (cursor.key.equals(key)
            && cursor.position <= place
            && (nearest == null || cursor.position > nearest.position)) {
          nearest = cursor;
        }
      }
      IDLE.remove(nearest);
      return nearest;
    }
  }

  private void park() {
    synchronized (IDLE) {
      idleSince = System.nanoTime();
      IDLE.add(this);
      if (IDLE.size() > MOST_IDLE) {
        IOUtils.closeQuietly(IDLE.remove(0).data);
      }
      if (!sweeping) {
        sweep();
      }
    }
  }

  private static void sweep() {
    synchronized (IDLE) {
      while (!IDLE.isEmpty()
          && System.nanoTime() - IDLE.get(0).idleSince > TimeUnit.SECONDS.toNanos(IDLE_SECONDS)) {
        IOUtils.closeQuietly(IDLE.remove(0).data);
      }
      sweeping = !IDLE.isEmpty();
      if (sweeping) {
        CompletableFuture.delayedExecutor(IDLE_SECONDS, TimeUnit.SECONDS, Runnable::run)
            .execute(TarCursor::sweep);
      }
    }
  }

  /** The data from a place on. Closing it gives the cursor back, unless reading has failed. */
  private final class Lease extends BulkStream {
    private final long from;
    private boolean failed;
    private boolean closed;

    Lease(long from) {
      this.from = from;
    }

    @Override
    protected int readSome(byte[] target, int offset, int length) throws IOException {
      failed = true;
      position += IOUtils.skip(data, Math.max(0, from - position));
      int read = data.read(target, offset, length);
      position += Math.max(0, read);
      failed = false;
      return read;
    }

    @Override
    public void close() throws IOException {
      if (!closed && failed) {
        data.close();
      } else if (!closed) {
        park();
      }
      closed = true;
    }
  }
}
