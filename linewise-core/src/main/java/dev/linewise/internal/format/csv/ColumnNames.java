package dev.linewise.internal.format.csv;

import dev.linewise.internal.column.FieldNames;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Gives each column a name of its own. */
public final class ColumnNames {
  private ColumnNames() {}

  /** An empty name becomes {@code c3}, and one that is taken becomes {@code name[2]}. */
  public static List<String> distinct(List<String> cells) {
    Set<String> taken = new HashSet<>();
    Map<String, Integer> repeats = new HashMap<>();
    List<String> names = new ArrayList<>();
    for (String cell : cells) {
      String base = FieldNames.stripped(cell);
      base = base.isEmpty() ? "c" + (names.size() + 1) : base;
      String name = base;
      while (FieldNames.BUILT_IN.contains(name) || !taken.add(name)) {
        name = base + "[" + (repeats.merge(base, 1, Integer::sum) + 1) + "]";
      }
      names.add(name);
    }
    return names;
  }
}
