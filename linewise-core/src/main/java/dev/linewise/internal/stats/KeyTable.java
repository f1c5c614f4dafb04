package dev.linewise.internal.stats;

import dev.linewise.internal.bytes.Words;
import java.util.Arrays;

/**
 * Numbers distinct byte strings from 0, in the order they are met. The first 16 bytes of each are
 * also kept as two words, which is all that most lookups touch.
 */
final class KeyTable {
  static final int WARMED = 256;

  private static final int STRIDE = 3;
  private static final int INLINE = 16;
  private static final long MIX = 0x9e3779b97f4a7c15L;

  /** Small tables are kept sparse, because a second probe is a mispredicted branch. */
  private static final int SPARSE_SLOTS = 1 << 15;

  /** Differs from run to run, so that no input collides every time. */
  private final long seed = System.nanoTime() * MIX;

  private final long otherSeed = Long.rotateLeft(seed, 29) * MIX;

  private final Budget budget;

  /** An id plus one; 0 in a free slot. */
  private int[] slots = new int[64];

  /** For each id: two words, then the place of its bytes above their length. */
  private long[] entries = new long[STRIDE * 16];

  private byte[] keys = new byte[256];
  private final int[] warming = new int[2 * WARMED];
  private int keyBytes;
  private int size;

  KeyTable(Budget budget) {
    this.budget = budget;
  }

  int size() {
    return size;
  }

  /** The padded array that holds every key. */
  byte[] bytes() {
    return keys;
  }

  int start(int id) {
    return (int) (entries[STRIDE * id + 2] >>> 32);
  }

  int end(int id) {
    return start(id) + (int) entries[STRIDE * id + 2];
  }

  /** The id of a slice of a padded array, which is added if it is new. */
  int idOf(byte[] bytes, int start, int end) {
    int length = end - start;
    long first = Words.head(bytes, start, length);
    long second = Words.head(bytes, start + 8, length - 8);
    int[] table = slots;
    int mask = table.length - 1;
    for (int slot = hash(first, second, bytes, start, end) & mask; ; slot = (slot + 1) & mask) {
      int id = table[slot] - 1;
      if (id < 0) {
        return add(slot, first, second, bytes, start, end);
      }
      int entry = STRIDE * id;
      long differences =
          (entries[entry] ^ first)
              | (entries[entry + 1] ^ second)
              | ((int) entries[entry + 2] ^ length);
      if (differences == 0 && (length <= INLINE || sameRest(start(id), bytes, start, length))) {
        return id;
      }
    }
  }

  /**
   * Pulls into the cache what looking up some slices will touch, at most {@link #WARMED} of them.
   * Loops this short have many misses under way at once, where a lookup waits for each in turn.
   */
  void warm(byte[] bytes, int[] starts, int[] ends, int from, int to) {
    int[] table = slots;
    if (table.length <= SPARSE_SLOTS) {
      return;
    }
    int count = to - from;
    for (int i = 0; i < count; i++) {
      int start = Math.max(0, starts[from + i]);
      int end = ends[from + i];
      long first = Words.head(bytes, start, end - start);
      long second = Words.head(bytes, start + 8, end - start - 8);
      warming[i] = hash(first, second, bytes, start, end) & (table.length - 1);
    }
    for (int i = 0; i < count; i++) {
      warming[WARMED + i] = table[(warming[i] + 1) & (table.length - 1)];
      warming[i] = table[warming[i]];
    }
    for (int i = 0; i < count; i++) {
      warming[i] = (int) entries[STRIDE * Math.max(0, warming[i] - 1) + 1];
      warming[WARMED + i] = (int) entries[STRIDE * Math.max(0, warming[WARMED + i] - 1) + 1];
    }
  }

  private boolean sameRest(int stored, byte[] bytes, int start, int length) {
    long differences = 0;
    for (int i = INLINE; i < length; i += 8) {
      differences |=
          Words.head(keys, stored + i, length - i) ^ Words.head(bytes, start + i, length - i);
    }
    return differences == 0;
  }

  private int hash(long first, long second, byte[] bytes, int start, int end) {
    long hash = mix(first ^ seed, second ^ otherSeed);
    for (int at = start + INLINE; at < end; at += 16) {
      long next = Words.head(bytes, at + 8, end - at - 8);
      hash = mix(Words.head(bytes, at, end - at) ^ seed, next ^ hash ^ otherSeed);
    }
    return (int) (hash ^ (hash >>> 32));
  }

  private static long mix(long a, long b) {
    return Math.multiplyHigh(a, b) ^ (a * b);
  }

  private int add(int slot, long first, long second, byte[] bytes, int start, int end) {
    int length = end - start;
    long neededBytes = (long) keyBytes + length + Words.PADDING;
    if (neededBytes > keys.length) {
      keys = Arrays.copyOf(keys, budget.grow(keys.length, neededBytes, Byte.BYTES));
    }
    int entry = STRIDE * size;
    if (entry + STRIDE > entries.length) {
      entries = Arrays.copyOf(entries, budget.grow(entries.length, entry + STRIDE, Long.BYTES));
    }
    System.arraycopy(bytes, start, keys, keyBytes, length);
    entries[entry] = first;
    entries[entry + 1] = second;
    entries[entry + 2] = ((long) keyBytes << 32) | length;
    keyBytes += length;
    slots[slot] = ++size;
    if (size > slots.length / (slots.length < SPARSE_SLOTS ? 16 : 2)) {
      rehash();
    }
    return size - 1;
  }

  private void rehash() {
    slots = new int[budget.grow(slots.length, 2L * slots.length, Integer.BYTES)];
    int mask = slots.length - 1;
    for (int id = 0; id < size; id++) {
      int slot = hash(entries[STRIDE * id], entries[STRIDE * id + 1], keys, start(id), end(id));
      while (slots[slot & mask] != 0) {
        slot++;
      }
      slots[slot & mask] = id + 1;
    }
  }
}
