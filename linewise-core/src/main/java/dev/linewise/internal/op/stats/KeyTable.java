package dev.linewise.internal.op.stats;

import dev.linewise.internal.bytes.Words;
import java.util.Arrays;

/**
 * Numbers distinct byte strings from 0, in the order they are met.
 *
 * <p>A slot is three words: a key's two <em>prints</em>, then its id above a tag. The prints of a
 * short key are its bytes and its tag is its length plus one, so a lookup touches one place in
 * memory. Those of a long key are its length and a hash, and its tag is the complement of where its
 * bytes are.
 */
public final class KeyTable {
  /** The slots of so many slices are fetched at a time. */
  static final int CHUNK = 256;

  private static final int STRIDE = 3;
  private static final int SHORT = 16;

  /** Small tables are kept sparse, because a second probe is a mispredicted branch. */
  private static final int SPARSE_SLOTS = 1 << 15;

  // These differ from run to run, so that no input collides every time.
  private static final long SEED = System.nanoTime() * Words.MIX | 1;
  private static final long OTHER_SEED = Long.rotateLeft(SEED, 29) * Words.MIX | 1;

  private final MemoryBudget budget;
  private final boolean sparse;
  private int mask = 63;
  private long[] slots = new long[STRIDE * (mask + 1)];

  /** Key {@code id} is the bytes from {@code starts[id]} up to {@code starts[id + 1]}. */
  private int[] starts = new int[16];

  private byte[] keys = new byte[256];
  private int size;

  /** Keeps {@link #fetch} from being optimized away. */
  @SuppressWarnings("UnusedVariable")
  private long fetched;

  /** {@code sparse} spends memory to make a small table quicker. */
  public KeyTable(MemoryBudget budget, boolean sparse) {
    this.budget = budget;
    this.sparse = sparse;
  }

  /** Forgets all keys, and keeps the memory. */
  public void clear() {
    Arrays.fill(slots, 0);
    size = 0;
  }

  public int size() {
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
    return probe(firstPrint(bytes, start, end), secondPrint(bytes, start, end), bytes, start, end);
  }

  /** Sets the ids of the slices from index {@code from} up to {@code to}. */
  public void idsOf(byte[] bytes, int[] starts, int[] ends, int from, int to, int[] ids) {
    for (int i = from; i < to; ) {
      int end = mask < SPARSE_SLOTS ? to : Math.min(to, i + CHUNK);
      if (mask >= SPARSE_SLOTS) {
        fetch(bytes, starts, ends, i, end);
      }
      while ((i = findKnown(bytes, starts, ends, i, end, ids)) < end) {
        // New keys and long ones mostly come in runs.
        int known;
        do {
          known = size;
          ids[i] = idOf(bytes, starts[i], ends[i]);
        } while (++i < end && (size > known || ends[i] - starts[i] > SHORT));
      }
    }
  }

  /** Which of so many parts, a power of two, a slice of a padded array belongs to. */
  static int partOf(byte[] bytes, int start, int end, int parts) {
    return (int) (hash(firstPrint(bytes, start, end), secondPrint(bytes, start, end)) >>> 24)
        & (parts - 1);
  }

  private static long firstPrint(byte[] bytes, int start, int end) {
    return end - start <= SHORT ? Words.prefix(Words.get(bytes, start), end - start) : end - start;
  }

  private static long secondPrint(byte[] bytes, int start, int end) {
    return end - start <= SHORT
        ? Words.secondPrefix(Words.get(bytes, start + 8), end - start)
        : hashOfLong(bytes, start, end);
  }

  /**
   * Brings the slots of some slices into the cache. Here many misses are under way at once, where
   * lookups would wait for each in turn.
   */
  private void fetch(byte[] bytes, int[] starts, int[] ends, int from, int to) {
    long all = 0;
    for (int i = from; i < to; i++) {
      all |=
          slots[
              STRIDE
                      * home(
                          firstPrint(bytes, starts[i], ends[i]),
                          secondPrint(bytes, starts[i], ends[i]))
                  + 2];
    }
    fetched = all;
  }

  /**
   * Sets ids up to the first key that is long or not in its first slot, and returns its index.
   * Nothing is called or added here, so that the loop stays in registers.
   */
  private int findKnown(byte[] bytes, int[] starts, int[] ends, int from, int to, int[] ids) {
    long[] table = slots;
    int shift = Long.numberOfLeadingZeros(mask);
    for (int i = from; i < to; i++) {
      int start = starts[i];
      int length = ends[i] - start;
      if (length > SHORT) {
        return i;
      }
      long first = Words.prefix(Words.get(bytes, start), length);
      long second = Words.secondPrefix(Words.get(bytes, start + 8), length);
      int at = STRIDE * (int) (hash(first, second) >>> shift);
      long last = table[at + 2];
      if (table[at] != first || table[at + 1] != second || (int) last != length + 1) {
        return i;
      }
      ids[i] = (int) (last >>> 32);
    }
    return to;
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
              ? tag == end - start + 1
              : tag < 0 && same(~tag, bytes, start, end))) {
        return (int) (last >>> 32);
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

  private static long hashOfLong(byte[] bytes, int start, int end) {
    long hash = mix(Words.get(bytes, end - 16), Words.get(bytes, end - 8));
    for (int at = start; at < end - 16; at += 16) {
      hash = mix(Words.get(bytes, at), Words.get(bytes, at + 8) ^ hash);
    }
    return hash;
  }

  private int home(long first, long second) {
    // The high bits choose, so that growing the table writes it in order.
    return (int) (hash(first, second) >>> Long.numberOfLeadingZeros(mask));
  }

  private static long hash(long first, long second) {
    long sum = first * SEED + second * OTHER_SEED;
    return (sum ^ (sum >>> 32)) * Words.MIX;
  }

  private static long mix(long first, long second) {
    long a = first ^ SEED;
    long b = second ^ OTHER_SEED;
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
    slots[at + 2] =
        (long) (size - 1) << 32 | Integer.toUnsignedLong(length <= SHORT ? length + 1 : ~stored);
    if (size > (sparse && mask < SPARSE_SLOTS - 1 ? mask / 16 : mask - mask / 3)) {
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
