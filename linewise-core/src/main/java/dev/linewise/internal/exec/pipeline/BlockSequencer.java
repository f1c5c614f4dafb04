package dev.linewise.internal.exec.pipeline;

import dev.linewise.internal.exec.split.Waits;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Puts the output and the errors of blocks in file order, though workers finish them in any order.
 * A block may write only when all earlier ones have ended, and only the earliest failure is thrown.
 */
final class BlockSequencer {

  private final TreeSet<Long> running = new TreeSet<>();
  private long next;
  private volatile long firstFailed = Long.MAX_VALUE;
  private @Nullable Throwable failure;

  /** Numbers the next block. */
  synchronized long begin() {
    running.add(next);
    return next++;
  }

  synchronized void end(long block) {
    running.remove(block);
    notifyAll();
  }

  /** Waits until every earlier block has ended; false if one of them failed. */
  boolean await(long block) {
    Waits.uninterruptibly(() -> waitFor(block));
    return !failedBefore(block);
  }

  private synchronized void waitFor(long block) throws InterruptedException {
    while (running.first() < block && !failedBefore(block)) {
      wait();
    }
  }

  boolean failedBefore(long block) {
    return firstFailed < block;
  }

  synchronized void fail(long block, Throwable cause) {
    if (block < firstFailed) {
      firstFailed = block;
      failure = cause;
    }
  }

  synchronized void throwFirstFailure() {
    if (failure instanceof Error error) {
      throw error;
    }
    if (failure instanceof RuntimeException exception) {
      throw exception;
    }
  }
}
