package dev.linewise.internal.op.keys;

import static java.util.Objects.requireNonNull;

import dev.linewise.internal.bytes.Wire;
import dev.linewise.internal.bytes.Words;
import dev.linewise.internal.io.Spill;
import dev.linewise.internal.op.stats.KeyTable;
import dev.linewise.internal.op.stats.MemoryBudget;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Finds the repeats in one part after another. It holds only a part's distinct values, and compares
 * their bytes.
 */
final class RepeatFinder {
  /** What is kept of each distinct value beside its table, once some value repeats. */
  private static final int BYTES_PER_FIRST = 48;

  /** About half of a short entry, so that the sieve stays half empty. */
  private static final int BYTES_PER_SLOT = 7;

  /**
   * The values whose hash leaves this rest. A part that is too large for the memory is searched a
   * slice at a time.
   */
  private record Slice(long modulus, long rest) {
    static final Slice ALL = new Slice(1, 0);

    boolean holds(byte[] bytes, int from, int to) {
      return modulus == 1 || (Words.hash(bytes, from, to, Words.MIX) >>> 16) % modulus == rest;
    }
  }

  private final Spill spill;
  private final long memory;
  private final Consumer<Repeat> action;
  private final HashSieve sieve = new HashSieve();
  private MemoryBudget budget = new MemoryBudget(Long.MAX_VALUE);
  private KeyTable values = new KeyTable(budget, false);

  // The chunk that is loaded: each entry's value, and that value's id.
  private byte[] bytes = {};
  private int[] starts = {};
  private int[] ends = {};
  private int[] ids = {};

  RepeatFinder(Spill spill, long memory, Consumer<Repeat> action) {
    this.spill = spill;
    this.memory = memory;
    this.action = action;
  }

  void search(List<KeyParts.Chunk> part) {
    if (mayRepeat(part)) {
      search(part, Slice.ALL);
    }
  }

  private boolean mayRepeat(List<KeyParts.Chunk> part) {
    long slots = part.stream().mapToLong(chunk -> chunk.piece().length()).sum() / BYTES_PER_SLOT;
    sieve.clear((int) Math.min(slots, memory / 32));
    long seed = ThreadLocalRandom.current().nextLong();
    for (KeyParts.Chunk chunk : part) {
      int count = list(chunk, Slice.ALL);
      if (!sieve.addAll(bytes, starts, ends, count, seed)) {
        return true;
      }
    }
    return false;
  }

  private void search(List<KeyParts.Chunk> part, Slice slice) {
    values.clear();
    long entries = 0;
    for (KeyParts.Chunk chunk : part) {
      entries += load(chunk, slice);
      if (budget.spent() + (long) BYTES_PER_FIRST * values.size() > memory && values.size() > 1) {
        searchHalf(part, new Slice(2 * slice.modulus, slice.rest));
        searchHalf(part, new Slice(2 * slice.modulus, slice.rest + slice.modulus));
        return;
      }
    }
    if (entries > values.size()) {
      report(part, slice);
    }
  }

  private void searchHalf(List<KeyParts.Chunk> part, Slice half) {
    budget = new MemoryBudget(Long.MAX_VALUE);
    values = new KeyTable(budget, false);
    search(part, half);
  }

  /**
   * Chunks are in no order, so one pass finds each value's first record, and another all the
   * others.
   */
  private void report(List<KeyParts.Chunk> part, Slice slice) {
    @Nullable KeyEntry[] firsts = new @Nullable KeyEntry[values.size()];
    BitSet repeated = new BitSet();
    for (KeyParts.Chunk chunk : part) {
      for (int i = 0, count = load(chunk, slice); i < count; i++) {
        KeyEntry entry = entry(i);
        KeyEntry first = firsts[ids[i]];
        if (first != null) {
          repeated.set(ids[i]);
        }
        firsts[ids[i]] = first == null || entry.isBefore(first) ? entry : first;
      }
    }
    // One record may have a value in several rows, of which only one is the first.
    BitSet passedFirst = new BitSet();
    for (KeyParts.Chunk chunk : part) {
      for (int i = 0, count = load(chunk, slice); i < count; i++) {
        if (!repeated.get(ids[i])) {
          continue;
        }
        KeyEntry entry = entry(i);
        KeyEntry first = requireNonNull(firsts[ids[i]]);
        if (entry.equals(first) && !passedFirst.get(ids[i])) {
          passedFirst.set(ids[i]);
        } else {
          action.accept(new Repeat(readerAt(starts[i]).count(), entry, first));
        }
      }
    }
  }

  /** Adds the values of a chunk to the table, and returns how many entries count. */
  private int load(KeyParts.Chunk chunk, Slice slice) {
    int count = list(chunk, slice);
    values.idsOf(bytes, starts, ends, 0, count, ids);
    return count;
  }

  /** Finds the values of a chunk, and returns how many entries count. */
  private int list(KeyParts.Chunk chunk, Slice slice) {
    bytes = spill.read(chunk.piece(), bytes);
    int count = 0;
    for (Wire.Reader in = new Wire.Reader(bytes, chunk.piece().length()); in.hasMore(); ) {
      if (count == ids.length) {
        starts = Arrays.copyOf(starts, 2 * count + 16);
        ends = Arrays.copyOf(ends, starts.length);
        ids = new int[starts.length];
      }
      int length = in.count();
      starts[count] = in.position();
      ends[count] = in.position() + length;
      in.skip(length);
      count +=
          KeyEntry.skip(in) < chunk.read().firstVoidFile
                  && slice.holds(bytes, starts[count], ends[count])
              ? 1
              : 0;
    }
    return count;
  }

  private KeyEntry entry(int index) {
    return KeyEntry.read(readerAt(ends[index]));
  }

  private Wire.Reader readerAt(int place) {
    Wire.Reader in = new Wire.Reader(bytes);
    in.skip(place);
    return in;
  }
}
