package dev.linewise.internal.op.stats;

import dev.linewise.DataException;
import java.util.concurrent.atomic.AtomicLong;

/**
 * The memory that one query's groups may take, over all its threads: half of the heap. Each holder
 * of groups spends through a {@link #share} of its own.
 */
public final class MemoryBudget {
  /** From this length on, spare room costs more than copying does. */
  private static final int LARGE_ARRAY = 1 << 16;

  private final long limit;
  private final AtomicLong used;
  private long spent;

  MemoryBudget() {
    this(Runtime.getRuntime().maxMemory() / 2);
  }

  public MemoryBudget(long limit) {
    this(limit, new AtomicLong());
  }

  private MemoryBudget(long limit, AtomicLong used) {
    this.limit = limit;
    this.used = used;
  }

  /** A view of this budget, for one thread at a time. */
  MemoryBudget share() {
    return new MemoryBudget(limit, used);
  }

  long limit() {
    return limit;
  }

  /** What this share holds. */
  public long spent() {
    return spent;
  }

  /** Gives back all that was spent through this share. */
  void release() {
    used.addAndGet(-spent);
    spent = 0;
  }

  /** Whether the threads can no longer afford to hold the same groups each. */
  boolean isTight() {
    return used.get() > limit / 4;
  }

  /** Call before allocating this many more bytes. */
  void spend(long bytes) {
    spent += bytes;
    if (used.addAndGet(bytes) > limit) {
      throw exhausted();
    }
  }

  /** Call before an array of elements of this size grows; returns its new length. */
  int grow(int length, long needed, int elementBytes) {
    long grown =
        Math.min(
            Math.max(needed, (long) length + (length < LARGE_ARRAY ? length : length / 2)),
            Integer.MAX_VALUE - 8);
    if (grown < needed) {
      throw new DataException(
          "stats", 0, "there are too many groups for one table; group by fewer keys");
    }
    spend((grown - length) * elementBytes);
    return (int) grown;
  }

  private DataException exhausted() {
    return new DataException(
        "stats",
        0,
        "too many groups: they need more than "
            + (limit >> 20)
            + " MiB, half of the heap; group by fewer keys, or give Java a larger heap (-Xmx)");
  }
}
