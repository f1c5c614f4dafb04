package dev.linewise.internal.op.stats;

import java.util.List;
import java.util.stream.Stream;

/**
 * The groups that one query's threads have handed over, once memory is too tight for each to hold
 * its own. They are in parts, by key, so that threads seldom wait and no array is huge.
 */
final class SharedGroups {
  private static final int PARTS = 64;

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

  /** Gives the parts up, so that none is merged twice. */
  synchronized List<Groups> take() {
    List<Groups> taken = parts;
    parts = List.of();
    return taken;
  }
}
