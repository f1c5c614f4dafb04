package dev.linewise.internal.exec.split;

import dev.linewise.internal.bytes.Window;
import dev.linewise.internal.io.BulkStream;
import dev.linewise.internal.io.Source;
import dev.linewise.internal.io.codec.Restart;
import dev.linewise.internal.query.input.InputFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/**
 * Stretches of a file's data as one stream, each decompressed ahead on a thread. A stretch between
 * two restart points is too long to be one block of the pipeline, since a worker scans only the
 * first batch of its block while it waits for the block before.
 */
public final class ParallelStream extends BulkStream {
  private static final int CHUNK = 256 << 10;

  /** A thread waits once it is this far ahead, which is more than most stretches hold. */
  private static final int MOST_CHUNKS = 64;

  /** The part of the heap that all threads' chunks may take is one in this many. */
  private static final int HEAP_SHARE = 4;

  /** In a stretch's last chunk the window has ended, and the failure is set if there was one. */
  private record Chunk(Window data, @Nullable Throwable failure) {}

  private final Source source;
  private final long[] cuts;
  private final int threads;
  private final Deque<Stretch> running = new ArrayDeque<>();
  private final Queue<Window> free = new ConcurrentLinkedQueue<>();
  private int started;
  private @Nullable Chunk current;
  private volatile boolean closed;

  /** A stretch lies between each two cuts. */
  public ParallelStream(Source source, long[] cuts, int threads) {
    this.source = source;
    this.cuts = cuts;
    this.threads = threads;
  }

  /** A file's data from a checkpoint on, by the restart points that come with that. */
  public static InputStream open(InputFile file, Checkpoint start, int threads) throws IOException {
    long affordable = Runtime.getRuntime().maxMemory() / HEAP_SHARE / ((long) MOST_CHUNKS * CHUNK);
    List<Restart> points = start.restarts();
    int count = (int) Math.min(Math.min(threads, affordable), points.size());
    if (count < 2) {
      return file.source(points).open(start.cut(), file.length());
    }
    long[] cuts = new long[points.size() + 1];
    for (int i = 0; i < cuts.length; i++) {
      cuts[i] = i < points.size() ? points.get(i).cut() : file.length();
    }
    return new ParallelStream(file.source(points), cuts, count);
  }

  @Override
  protected int readSome(byte[] target, int offset, int length) throws IOException {
    while (current == null || current.data.size() == 0) {
      if (!advance()) {
        return -1;
      }
    }
    Window data = current.data;
    int count = Math.min(length, data.size());
    System.arraycopy(data.bytes, data.from, target, offset, count);
    data.from += count;
    return count;
  }

  /** False after the last chunk. */
  private boolean advance() throws IOException {
    if (current != null) {
      if (current.failure != null) {
        throw ExceptionUtils.asRuntimeException(current.failure);
      }
      if (current.data.ended()) {
        running.remove();
      }
      free.add(current.data);
      current = null;
    }
    // Threads are added as stretches are used up, since a read of a few lines wants only the first.
    int finished = started - running.size();
    while (started < cuts.length - 1 && running.size() < Math.min(threads, finished + 1)) {
      running.add(new Stretch(started++));
      running.getLast().thread.start();
    }
    try {
      current = running.isEmpty() ? null : running.getFirst().chunks.take();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException();
    }
    return current != null;
  }

  @Override
  public void close() {
    closed = true;
    for (Stretch stretch : running) {
      stretch.chunks.clear();
      Waits.uninterruptibly(stretch.thread::join);
    }
    running.clear();
    current = null;
  }

  private final class Stretch implements Runnable {
    final BlockingQueue<Chunk> chunks = new ArrayBlockingQueue<>(MOST_CHUNKS);
    final Thread thread = new Thread(this, "linewise-decompress");
    private final int index;

    Stretch(int index) {
      this.index = index;
      thread.setDaemon(true);
    }

    @Override
    public void run() {

      Window data = new Window(0);
      Throwable failure = null;
      try (InputStream in = source.open(cuts[index], cuts[index + 1])) {
        for (data = emptyWindow(); !closed && data.fill(in, CHUNK); data = emptyWindow()) {
          put(new Chunk(data, null));
        }
      } catch (IOException | RuntimeException | Error e) {
        data = new Window(0);
        failure = e;
      }
      data.end();
      put(new Chunk(data, failure));
    }

    private Window emptyWindow() {
      Window data = Objects.requireNonNullElseGet(free.poll(), () -> new Window(CHUNK));
      data.clear(0);
      return data;
    }

    private void put(Chunk chunk) {
      Waits.uninterruptibly(() -> chunks.put(chunk));
    }
  }
}
