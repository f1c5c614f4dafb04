package dev.linewise.internal.op.stats;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * The groups of a query that has ended. Each has a number, which tells its part and its id there.
 * Threads may share it.
 */
final class FinalGroups {
  private final Groups[] parts;
  private final int partBits;
  private final List<IntFunction<Summary>> totals = new ArrayList<>();
  private final KeyCodec codec;
  private final int keyCount;
  private final boolean hasValue;

  /** No key is in two parts, and these are a power of two. */
  FinalGroups(List<Groups> parts, StatsQuery query) {
    this.parts = parts.toArray(new Groups[0]);
    partBits = Integer.numberOfTrailingZeros(parts.size());
    codec = new KeyCodec(query.keys());
    keyCount = query.keys().size();
    hasValue = query.hasValue();
    for (Groups part : parts) {
      totals.add(part.sums.totals(part.size()));
    }
  }

  /** The numbers of all groups, in the order that they lie in memory. */
  int[] numbers() {
    int count = 0;
    for (Groups part : parts) {
      count += part.size();
    }
    int[] numbers = new int[count];
    for (int part = 0, at = 0; part < parts.length; part++) {
      for (int id = 0; id < parts[part].size(); id++) {
        numbers[at++] = id << partBits | part;
      }
    }
    return numbers;
  }

  /** The padded array that holds a group's key. */
  byte[] bytes(int group) {
    return partOf(group).keys.bytes();
  }

  int start(int group) {
    return partOf(group).keys.start(idOf(group));
  }

  int end(int group) {
    return partOf(group).keys.end(idOf(group));
  }

  /** Puts a group's keys, as they are shown, at the start of a row. */
  void decode(int group, @Nullable String[] row) {
    codec.decode(bytes(group), start(group), end(group), row);
  }

  List<@Nullable String> keys(int group) {
    @Nullable String[] keys = new @Nullable String[keyCount];
    decode(group, keys);
    return Arrays.asList(keys);
  }

  /** False if none of a group's keys has space around it. */
  boolean mayBeSpaced(int group) {
    return codec.mayBeSpaced(bytes(group), start(group), end(group));
  }

  /** The rows of a group, in a query without a value. */
  long count(int group) {
    return partOf(group).sums.common().countOf(idOf(group));
  }

  Summary totals(int group) {
    return totals.get(group & (parts.length - 1)).apply(idOf(group));
  }

  Summary overall() {
    Summary all = Summary.NONE;
    for (Groups part : parts) {
      all = all.plus(part.sums.overall(part.size()));
    }
    return all;
  }

  int compareKeys(int a, int b) {
    return Arrays.compareUnsigned(bytes(a), start(a), end(a), bytes(b), start(b), end(b));
  }

  /** By sum, with a group without values first, or else by count. */
  int compareSizes(int a, int b) {
    if (!hasValue) {
      return Long.compare(count(a), count(b));
    }
    if (hasPlainSum(a) && hasPlainSum(b)) {
      return Long.compare(plainSum(a), plainSum(b));
    }
    Summary ofA = totals(a);
    Summary ofB = totals(b);
    return ofA.count() == 0 || ofB.count() == 0
        ? Long.compare(ofA.count(), ofB.count())
        : ofA.sum().compareTo(ofB.sum());
  }

  private boolean hasPlainSum(int group) {
    return count(group) > 0 && partOf(group).sums.hasPlainSum(idOf(group));
  }

  private long plainSum(int group) {
    return partOf(group).sums.common().sumOf(idOf(group));
  }

  private Groups partOf(int group) {
    return parts[group & (parts.length - 1)];
  }

  private int idOf(int group) {
    return group >>> partBits;
  }
}
