package dev.linewise.internal.op.stats;

import java.util.List;
import java.util.stream.Stream;

/**
 * The groups that one query's threads have handed over, where each gains little by holding its own,
 * or memory is too tight for that. They are in parts, by key, so that threads seldom wait and a
 * part fits in the cache.
 */
final class SharedGroups {
  static final int PARTS = 1024;

  final MemoryBudget budget;
  private List<Groups> parts = List.of();

  SharedGroups(MemoryBudget budget) {
    this.budget = budget;
  }

  synchronized boolean isUsed() {
    return !parts.isEmpty();
  }

  synchronized List<Groups> parts() {
    if (parts.isEmpty()) {
      parts = Stream.generate(() -> new Groups(budget, false)).limit(PARTS).toList();
    }
    return parts;
  }

  /** Adds the rows that are waiting in the parts, on all cores. */
  synchronized void settle() {
    parts.parallelStream().forEach(Groups::settle);
  }

  /** Gives the parts up, so that none is merged twice. */
  synchronized List<Groups> take() {
    List<Groups> taken = parts;
    parts = List.of();
    return taken;
  }
}
