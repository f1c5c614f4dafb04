package dev.linewise.internal.op.stats;

import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.bytes.Wire;
import dev.linewise.internal.bytes.Words;
import dev.linewise.internal.column.number.Numbers;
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

  /**
   * {@link WaitingRows} that are not in the groups yet. Added many at a time, they find the groups
   * in the cache.
   */
  private byte[] waiting = {};

  private int waitingBytes;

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

  /** Takes {@link WaitingRows}, and may keep them until {@link #settle}. */
  void addRows(byte[] rows, int from, int to) {
    synchronized (sums) {
      if (waitingBytes + (to - from) + Words.PADDING <= waiting.length) {
        System.arraycopy(rows, from, waiting, waitingBytes, to - from);
        waitingBytes += to - from;
        return;
      }
      group(waiting, 0, waitingBytes);
      waitingBytes = 0;
      group(rows, from, to);
      // They take at most a quarter of the budget, beside it.
      long room = Math.min(budget.spent(), budget.limit() / 4 / SharedGroups.PARTS);
      if (room > 2L * waiting.length) {
        waiting = new byte[(int) room];
      }
    }
  }

  /** Adds the rows that are waiting. */
  void settle() {
    synchronized (sums) {
      group(waiting, 0, waitingBytes);
      waiting = new byte[0];
      waitingBytes = 0;
    }
  }

  private void group(byte[] rows, int from, int to) {
    int[] starts = new int[KeyTable.CHUNK];
    int[] ends = new int[starts.length];
    int[] ids = new int[starts.length];
    for (int at = from; at < to; ) {
      int count = 0;
      for (; count < starts.length && at < to; count++) {
        starts[count] = at + WaitingRows.HEAD;
        at += WaitingRows.HEAD + (rows[at + Long.BYTES] & 0xff);
        ends[count] = at;
      }
      keys.idsOf(rows, starts, ends, 0, count, ids);
      reserve();
      Tallies tallies = sums.common();
      for (int i = 0; i < count; i++) {
        long value = Words.get(rows, starts[i] - WaitingRows.HEAD);
        if (value == Numbers.UNCOMMON) {
          tallies.count(ids[i]);
        } else {
          tallies.add(ids[i], value);
        }
      }
    }
  }

  /**
   * Adds each group to the part that its key belongs to, and gives this one's memory back. The
   * parts are a power of two.
   */
  void moveTo(List<Groups> parts) {
    int[] partOf = new int[size()];
    int[] bounds = new int[parts.size() + 1];
    for (int id = 0; id < partOf.length; id++) {
      partOf[id] = KeyTable.partOf(keys.bytes(), keys.start(id), keys.end(id), parts.size());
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
