package dev.linewise.internal.op.stats;

import dev.linewise.DataException;
import java.util.concurrent.atomic.AtomicLong;

/** The memory that one query's groups may take, over all its threads: half of the heap. */
final class MemoryBudget {
  private final long limit = Runtime.getRuntime().maxMemory() / 2;
  private final AtomicLong used = new AtomicLong();

  /** Call before allocating this many more bytes. */
  void spend(long bytes) {
    if (used.addAndGet(bytes) > limit) {
      throw exhausted();
    }
  }

  /** Call before an array of elements of this size grows; returns its new length. */
  int grow(int length, long needed, int elementBytes) {
    long grown = Math.min(Math.max(needed, 2L * length), Integer.MAX_VALUE - 8);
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
            + " MiB, half of the heap; group by fewer keys, use fewer threads, or give Java a"
            + " larger heap (-Xmx)");
  }
}
