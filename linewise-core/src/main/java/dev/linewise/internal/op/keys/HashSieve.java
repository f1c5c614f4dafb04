package dev.linewise.internal.op.keys;

import dev.linewise.internal.bytes.Words;
import java.util.Arrays;

/**
 * Tells cheaply that all the values of a part differ, as they mostly do. Equal hashes only call for
 * the exact search.
 */
final class HashSieve {
  /** The low half of each hash, at a place that its high half gives; zero where there is none. */
  private int[] slots = {};

  private int room;

  /** Makes it empty, with at least this many slots. */
  void clear(int leastSlots) {
    int length = Integer.highestOneBit(Math.max(leastSlots, 8)) * 2;
    if (length == slots.length) {
      Arrays.fill(slots, 0);
    } else {
      slots = new int[length];
    }
    room = length / 2;
  }

  /**
   * Adds slices of a padded array. Returns false if one may have been added before, or if there is
   * no room.
   */
  boolean addAll(byte[] bytes, int[] starts, int[] ends, int count, long seed) {
    room -= count;
    int[] table = slots;
    int shift = Long.numberOfLeadingZeros(table.length - 1);
    for (int i = 0; i < count && room >= 0; i++) {
      long hash = Words.hash(bytes, starts[i], ends[i], seed);
      int print = (int) hash | 1;
      int slot = (int) (hash >>> shift);
      for (; table[slot] != 0; slot = (slot + 1) & (table.length - 1)) {
        if (table[slot] == print) {
          return false;
        }
      }
      table[slot] = print;
    }
    return room >= 0;
  }
}
