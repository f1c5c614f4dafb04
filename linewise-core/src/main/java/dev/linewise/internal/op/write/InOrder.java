package dev.linewise.internal.op.write;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.function.IOConsumer;
import org.apache.commons.io.function.IOSupplier;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/**
 * Does work on several threads, and hands the results on in the order of the work, on the caller's
 * thread.
 */
public final class InOrder implements AutoCloseable {
  private record Pending<T>(Future<T> result, IOConsumer<T> action) {
    void end() throws IOException {
      try {
        action.accept(result.get());
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new InterruptedIOException();
      } catch (ExecutionException e) {
        throw ExceptionUtils.<RuntimeException>asRuntimeException(requireNonNull(e.getCause()));
      }
    }
  }

  private final Deque<Pending<?>> pending = new ArrayDeque<>();
  private final int threads;
  private @Nullable ExecutorService pool;

  /** Each piece of work holds about {@code bytesEach} until it has ended. */
  public InOrder(int threads, long bytesEach) {
    this.threads = affordable(threads, bytesEach);
  }

  /** How many of these threads can each hold so much, in a third of the heap. */
  static int affordable(int threads, long bytesEach) {
    return (int) Math.max(1, Math.min(threads, Runtime.getRuntime().maxMemory() / 3 / bytesEach));
  }

  /** It waits while all threads have work. */
  public <T> void submit(IOSupplier<T> work, IOConsumer<T> action) throws IOException {
    if (threads == 1) {
      action.accept(work.get());
      return;
    }
    pool = pool != null ? pool : Executors.newFixedThreadPool(threads);
    pending.add(new Pending<>(pool.submit(work::get), action));
    while (pending.size() > threads) {
      pending.remove().end();
    }
  }

  /** Waits for all the work. */
  public void finish() throws IOException {
    while (!pending.isEmpty()) {
      pending.remove().end();
    }
  }

  /** Returns once no work is under way, so that none writes after a clean-up. */
  @Override
  public void close() {
    if (pool == null) {
      return;
    }
    pool.shutdownNow();
    try {
      pool.awaitTermination(1, TimeUnit.MINUTES);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
