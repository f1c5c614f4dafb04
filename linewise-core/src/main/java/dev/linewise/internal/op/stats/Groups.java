package dev.linewise.internal.op.stats;

import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.bytes.Wire;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Some groups of a query: their keys, and the sums of each. Where threads share it, its lock is
 * that of the sums.
 */
final class Groups {
  final KeyTable keys;
  final Sums sums;
  private final MemoryBudget budget;

  /** {@code sparse} spends memory to make a few groups quicker to find. */
  Groups(MemoryBudget ofQuery, boolean sparse) {
    budget = ofQuery.share();
    keys = new KeyTable(budget, sparse);
    sums = new Sums(budget);
  }

  int size() {
    return keys.size();
  }

  /** Gives every key its tally. */
  void reserve() {
    sums.common().reserve(size());
  }

  /**
   * Adds each group to the part that its key belongs to, and gives this one's memory back. The
   * parts are a power of two.
   */
  void moveTo(List<Groups> parts) {
    int[] partOf = new int[size()];
    int[] bounds = new int[parts.size() + 1];
    for (int id = 0; id < partOf.length; id++) {
      partOf[id] = keys.partOf(id, parts.size());
      bounds[partOf[id]]++;
    }
    for (int part = 1; part < bounds.length; part++) {
      bounds[part] += bounds[part - 1];
    }
    int[] byPart = new int[size()];
    for (int id = partOf.length - 1; id >= 0; id--) {
      byPart[--bounds[partOf[id]]] = id;
    }
    int[] newIds = new int[size()];
    // Threads that all began at the first part would wait for each other at every one.
    int first = ThreadLocalRandom.current().nextInt(parts.size());
    for (int i = 0; i < parts.size(); i++) {
      int part = (first + i) % parts.size();
      parts.get(part).add(this, Arrays.copyOfRange(byPart, bounds[part], bounds[part + 1]), newIds);
    }
    sums.addUncommonTo(id -> parts.get(partOf[id]).sums, newIds);
    budget.release();
  }

  void write(Wire.Writer out) {
    out.number(size());
    for (int id = 0; id < size(); id++) {
      out.bytes(Arrays.copyOfRange(keys.bytes(), keys.start(id), keys.end(id)));
    }
    sums.write(size(), out);
  }

  static Groups read(Wire.Reader in) {
    Groups groups = new Groups(new MemoryBudget(), false);
    int count = in.count();
    for (int id = 0; id < count; id++) {
      byte[] key = in.bytes();
      groups.keys.idOf(Bytes.padded(key), 0, key.length);
    }
    groups.sums.read(count, in);
    return groups;
  }

  /**
   * Adds the keys and common tallies of some other groups, and notes their ids here by their ids
   * there.
   */
  private void add(Groups other, int[] otherIds, int[] newIds) {
    int[] starts = new int[otherIds.length];
    int[] ends = new int[otherIds.length];
    int[] ids = new int[otherIds.length];
    for (int i = 0; i < ids.length; i++) {
      starts[i] = other.keys.start(otherIds[i]);
      ends[i] = other.keys.end(otherIds[i]);
    }
    synchronized (sums) {
      keys.idsOf(other.keys.bytes(), starts, ends, 0, ids.length, ids);
      reserve();
      for (int i = 0; i < ids.length; i++) {
        sums.common().merge(ids[i], other.sums.common(), otherIds[i]);
        newIds[otherIds[i]] = ids[i];
      }
    }
  }
}
