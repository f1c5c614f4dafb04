package dev.linewise.internal.op.stats;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds groups that differ only in spaces around their keys, as typing leaves them. */
final class Lookalikes {
  /** Bounds the memory of the search. */
  private static final int MOST_SPACED = 10_000;

  private Lookalikes() {}

  /**
   * The keys of the first such pair; empty if none is found. The groups' order is asked for only if
   * some key has space around it.
   */
  static List<String> find(FinalGroups groups, int[] numbers, Supplier<int[]> sorted) {
    boolean any = false;
    for (int i = 0; i < numbers.length && !any; i++) {
      any = groups.mayBeSpaced(numbers[i]) && isSpaced(groups.keys(numbers[i]));
    }
    int[] order = any ? sorted.get() : new int[0];
    Map<List<@Nullable String>, String> spaced = new HashMap<>();
    for (int i = 0; i < order.length && spaced.size() < MOST_SPACED; i++) {
      List<@Nullable String> keys = groups.keys(order[i]);
      if (isSpaced(keys)) {
        spaced.putIfAbsent(stripped(keys), shown(keys));
      }
    }
    for (int i = 0; i < order.length; i++) {
      List<@Nullable String> keys = groups.keys(order[i]);
      String twin = spaced.get(stripped(keys));
      if (twin != null && !twin.equals(shown(keys))) {
        return List.of(shown(keys), twin);
      }
    }
    return List.of();
  }

  private static boolean isSpaced(List<@Nullable String> keys) {
    for (String key : keys) {
      if (key != null && key.strip().length() < key.length()) {
        return true;
      }
    }
    return false;
  }

  private static List<@Nullable String> stripped(List<@Nullable String> keys) {
    List<@Nullable String> stripped = new ArrayList<>();
    keys.forEach(key -> stripped.add(key == null ? null : key.strip()));
    return stripped;
  }

  private static String shown(List<@Nullable String> keys) {
    return keys.stream().map(key -> key == null ? "" : key).collect(Collectors.joining(","));
  }
}
