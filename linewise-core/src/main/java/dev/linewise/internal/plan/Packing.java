package dev.linewise.internal.plan;

import dev.linewise.internal.read.Split;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToLongFunction;

/** Lets small pieces of work share tasks. The packs, one after the other, keep the given order. */
public final class Packing {
  /** What opening a file counts for, so that a task does not get endless tiny ones. */
  private static final long OPENING_BYTES = 16 << 10;

  private Packing() {}

  /** Runs of splits of at most {@code taskSize} bytes in all; a larger split stays alone. */
  public static List<List<Split>> pack(List<Split> splits, long taskSize) {
    return pack(splits, Split::length, taskSize);
  }

  /** The same for any work whose size in bytes is known. */
  public static <T> List<List<T>> pack(List<T> pieces, ToLongFunction<T> size, long taskSize) {
    List<List<T>> packs = new ArrayList<>();
    long room = 0;
    for (T piece : pieces) {
      long cost = Math.max(size.applyAsLong(piece), Math.min(OPENING_BYTES, taskSize / 16 + 1));
      if (cost > room) {
        packs.add(new ArrayList<>(1));
        room = taskSize;
      }
      packs.get(packs.size() - 1).add(piece);
      room -= cost;
    }
    return packs;
  }
}
