package dev.linewise.internal.exec.pipeline;

import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Puts the output and the errors of blocks in file order, though workers finish them in any order.
 * A block may write only when all earlier ones have ended, and only the earliest failure is thrown.
 */
public final class BlockSequencer {
  /** A wait that an interrupt can break off. */
  public interface Wait {
    void run() throws InterruptedException;
  }

  private final TreeSet<Long> running = new TreeSet<>();
  private long next;
  private volatile long firstFailed = Long.MAX_VALUE;
  private @Nullable Throwable failure;

  /** Waits out interrupts, which reading a file then notices, and keeps the thread's flag. */
  public static void uninterruptibly(Wait wait) {
    boolean interrupted = false;
    while (true) {
      try {
        wait.run();
        break;
      } catch (InterruptedException e) {
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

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
    uninterruptibly(() -> waitFor(block));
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
