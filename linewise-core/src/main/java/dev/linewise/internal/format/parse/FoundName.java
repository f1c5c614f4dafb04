package dev.linewise.internal.format.parse;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A path met in one batch. Paths form a tree, so meeting one again builds no string. */
public final class FoundName {
  private final @Nullable FoundName parent;
  private final String step;
  private final String separator;
  private final Map<String, FoundName> children = new HashMap<>();
  private int lastRecord = -1;
  private boolean repeats;

  private FoundName(@Nullable FoundName parent, String step, String separator) {
    this.parent = parent;
    this.step = step;
    this.separator = separator;
  }

  /** The record itself, whose field is a dot. */
  public static FoundName root(String separator) {
    return new FoundName(null, ".", separator);
  }

  /** Adds the paths of one good record to the names, with {@code [*]} too for those met twice. */
  public static void list(List<FoundName> found, int record, Set<String> names) {
    for (FoundName name : found) {
      if (name.lastRecord < 0) {
        names.add(name.path());
      } else if (name.lastRecord == record && !name.repeats) {
        name.repeats = true;
        names.add(name.path() + "[*]");
      }
      name.lastRecord = record;
    }
  }

  public FoundName child(String name) {
    return children.computeIfAbsent(name, key -> new FoundName(this, key, separator));
  }

  private String path() {
    return parent == null || parent.parent == null ? step : parent.path() + separator + step;
  }
}
