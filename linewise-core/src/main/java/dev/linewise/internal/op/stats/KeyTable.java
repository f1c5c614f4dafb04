package dev.linewise.internal.op.stats;

import dev.linewise.internal.bytes.Words;
import java.util.Arrays;

/**
 * Numbers distinct byte strings from 0, in the order they are met.
 *
 * <p>A slot is three words: a key's two <em>prints</em>, then its id plus one above a tag. The
 * prints of a short key are its bytes and its tag is its length, so a lookup touches one place in
 * memory. Those of a long key are its length and a hash, and its tag is the complement of where its
 * bytes are.
 */
final class KeyTable {
  /** The most slices that {@link #idsOf} takes. */
  static final int CHUNK = 256;

  private static final int STRIDE = 3;
  private static final int SHORT = 16;

  /** Small tables are kept sparse, because a second probe is a mispredicted branch. */
  private static final int SPARSE_SLOTS = 1 << 15;

  /** Differs from run to run, so that no input collides every time. */
  private final long seed = System.nanoTime() * Words.MIX;

  private final long otherSeed = Long.rotateLeft(seed, 29) * Words.MIX;

  private final MemoryBudget budget;
  private int mask = 63;
  private long[] slots = new long[STRIDE * (mask + 1)];

  /** Key {@code id} is the bytes from {@code starts[id]} up to {@code starts[id + 1]}. */
  private int[] starts = new int[16];

  private byte[] keys = new byte[256];
  private int size;

  // Of the chunk being looked up.
  private final long[] firsts = new long[CHUNK];
  private final long[] seconds = new long[CHUNK];
  private final int[] homes = new int[CHUNK];

  KeyTable(MemoryBudget budget) {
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
    return starts[id];
  }

  int end(int id) {
    return starts[id + 1];
  }

  /** The id of a slice of a padded array, which is added if it is new. */
  int idOf(byte[] bytes, int start, int end) {
    takePrints(bytes, start, end, 0);
    return probe(firsts[0], seconds[0], bytes, start, end);
  }

  /**
   * Sets the ids of the slices from index {@code from} up to {@code to}. It takes three short
   * loops, so that many cache misses are under way at once, where lookups wait for each in turn.
   */
  void idsOf(byte[] bytes, int[] starts, int[] ends, int from, int to, int[] ids) {
    for (int i = from; i < to; i++) {
      takePrints(bytes, starts[i], ends[i], i - from);
    }
    if (findAtHome(starts, ends, from, to, ids)) {
      return;
    }
    for (int i = from; i < to; i++) {
      if (ids[i] < 0) {
        ids[i] = probe(firsts[i - from], seconds[i - from], bytes, starts[i], ends[i]);
      }
    }
  }

  /** Adds the keys of another table, and returns their ids here by their ids there. */
  int[] addAll(KeyTable other) {
    int[] ids = new int[other.size];
    int[] ends = Arrays.copyOfRange(other.starts, 1, other.size + 1);
    for (int from = 0; from < ids.length; from += CHUNK) {
      idsOf(other.keys, other.starts, ends, from, Math.min(ids.length, from + CHUNK), ids);
    }
    return ids;
  }

  private void takePrints(byte[] bytes, int start, int end, int index) {
    int length = end - start;
    if (length <= SHORT) {
      firsts[index] = Words.prefix(Words.get(bytes, start), length);
      seconds[index] = Words.secondPrefix(Words.get(bytes, start + 8), length);
    } else {
      firsts[index] = length;
      seconds[index] = hashOfLong(bytes, start, end);
    }
  }

  /** Sets -1 for each key but the short ones in their first slots; true if there was no other. */
  private boolean findAtHome(int[] starts, int[] ends, int from, int to, int[] ids) {
    for (int i = 0; i < to - from; i++) {
      homes[i] = STRIDE * home(firsts[i], seconds[i]);
    }
    long[] table = slots;
    int all = 0;
    for (int i = from; i < to; i++) {
      int at = homes[i - from];
      long last = table[at + 2];
      long differences =
          (table[at] ^ firsts[i - from])
              | (table[at + 1] ^ seconds[i - from])
              | ((int) last ^ (ends[i] - starts[i]));
      int id = ((int) (last >>> 32) - 1) | (int) ((differences | -differences) >> 63);
      ids[i] = id;
      all |= id;
    }
    return all >= 0;
  }

  private int probe(long first, long second, byte[] bytes, int start, int end) {
    for (int slot = home(first, second); ; slot = (slot + 1) & mask) {
      int at = STRIDE * slot;
      long last = slots[at + 2];
      if (last == 0) {
        return add(at, first, second, bytes, start, end);
      }
      int tag = (int) last;
      if (slots[at] == first
          && slots[at + 1] == second
          && (end - start <= SHORT
              ? tag == end - start
              : tag < 0 && same(~tag, bytes, start, end))) {
        return (int) (last >>> 32) - 1;
      }
    }
  }

  /** Compares a long key with one of its length. */
  private boolean same(int stored, byte[] bytes, int start, int end) {
    int lastWord = end - start - 8;
    long differences = Words.get(keys, stored + lastWord) ^ Words.get(bytes, start + lastWord);
    for (int i = 0; i < lastWord; i += 8) {
      differences |= Words.get(keys, stored + i) ^ Words.get(bytes, start + i);
    }
    return differences == 0;
  }

  private long hashOfLong(byte[] bytes, int start, int end) {
    long hash = mix(Words.get(bytes, end - 16), Words.get(bytes, end - 8));
    for (int at = start; at < end - 16; at += 16) {
      hash = mix(Words.get(bytes, at), Words.get(bytes, at + 8) ^ hash);
    }
    return hash;
  }

  private int home(long first, long second) {
    // The high bits choose, so that growing the table writes it in order.
    return (int) ((mix(first, second) * Words.MIX) >>> Long.numberOfLeadingZeros(mask));
  }

  private long mix(long first, long second) {
    long a = first ^ seed;
    long b = second ^ otherSeed;
    return Math.multiplyHigh(a, b) ^ (a * b);
  }

  private int add(int at, long first, long second, byte[] bytes, int start, int end) {
    int length = end - start;
    int stored = starts[size];
    long neededBytes = (long) stored + length + Words.PADDING;
    if (neededBytes > keys.length) {
      keys = Arrays.copyOf(keys, budget.grow(keys.length, neededBytes, Byte.BYTES));
    }
    if (size + 2 > starts.length) {
      starts = Arrays.copyOf(starts, budget.grow(starts.length, size + 2L, Integer.BYTES));
    }
    System.arraycopy(bytes, start, keys, stored, length);
    starts[++size] = stored + length;
    slots[at] = first;
    slots[at + 1] = second;
    slots[at + 2] = (long) size << 32 | Integer.toUnsignedLong(length <= SHORT ? length : ~stored);
    if (size > (mask < SPARSE_SLOTS - 1 ? mask / 16 : mask / 2)) {
      rehash();
    }
    return size - 1;
  }

  private void rehash() {
    long[] old = slots;
    slots = new long[budget.grow(old.length, 2L * old.length, Long.BYTES)];
    mask = 2 * mask + 1;
    for (int at = 0; at < old.length; at += STRIDE) {
      if (old[at + 2] != 0) {
        int slot = home(old[at], old[at + 1]);
        while (slots[STRIDE * slot + 2] != 0) {
          slot = (slot + 1) & mask;
        }
        System.arraycopy(old, at, slots, STRIDE * slot, STRIDE);
      }
    }
  }
}
