package dev.linewise.internal.op.stats;

import dev.linewise.internal.bytes.Words;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;

/**
 * Orders keys by their bytes, four at a time. Each is a long that holds the next bytes, how many
 * there are, and the id, so that sorting compares no keys and makes no objects.
 */
final class KeySorter {
  private static final int STEP = 4;
  private static final int ID_BITS = 29;
  private static final int ID_MASK = (1 << ID_BITS) - 1;

  /** Keys that share their first {@code depth} bytes. */
  private record Run(int from, int to, int depth) {}

  private KeySorter() {}

  /** Sorts the numbers of some groups. */
  static void sort(int[] ids, FinalGroups keys) {
    long[] order = new long[ids.length];
    for (int i = 0; i < order.length; i++) {
      order[i] = ids[i];
    }
    Deque<Run> unsorted = new ArrayDeque<>();
    unsorted.push(new Run(0, order.length, 0));
    while (!unsorted.isEmpty()) {
      Run run = unsorted.pop();
      for (int i = run.from; i < run.to; i++) {
        order[i] = sortable(keys, (int) order[i] & ID_MASK, run.depth);
      }
      Arrays.sort(order, run.from, run.to);
      int first = run.from;
      for (int i = first + 1; i <= run.to; i++) {
        if (i == run.to || order[i] >> ID_BITS != order[first] >> ID_BITS) {
          if (i - first > 1) {
            unsorted.push(new Run(first, i, run.depth + STEP));
          }
          first = i;
        }
      }
    }

    for (int i = 0; i < ids.length; i++) {
      ids[i] = (int) order[i] & ID_MASK;
    }
  }

  private static long sortable(FinalGroups keys, int id, int depth) {
    int at = keys.start(id) + depth;
    int length = Math.min(STEP, keys.end(id) - at);
    long bytes = Long.reverseBytes(Words.prefix(Words.get(keys.bytes(id), at), length));
    return (bytes ^ Long.MIN_VALUE) | ((long) length << ID_BITS) | id;
  }
}
