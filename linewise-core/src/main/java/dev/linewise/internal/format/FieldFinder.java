package dev.linewise.internal.format;

import dev.linewise.internal.column.Batch;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Finds the fields of records that each have their own. One thread uses it at a time. */
public interface FieldFinder {
  /**
   * Starts an entry among the names that is no field. Before a path, it says that the path repeats.
   * Before a path and a separator, it says that all paths below it do.
   */
  String REPEATS = "\0";

  /** Adds the name of every field in the batch's good records, and rejects malformed ones. */
  void find(Batch batch, Set<String> names);

  /**
   * Turns all that was found into fields that any of the records can be asked for. A path that met
   * several values in one of them becomes two, with {@code [1]} and with {@code [*]}.
   */
  static List<String> fields(Set<String> found) {
    List<String> fields = new ArrayList<>();
    for (String name : found) {
      boolean repeats =
          found.contains(REPEATS + name) || (found.contains(REPEATS) && !name.equals("."));
      for (int end = 1; end < name.length() && !repeats; end++) {
        repeats =
            "./".indexOf(name.charAt(end - 1)) >= 0
                && found.contains(REPEATS + name.substring(0, end));
      }
      if (!name.startsWith(REPEATS)) {
        fields.addAll(repeats ? List.of(name + "[1]", name + "[*]") : List.of(name));
      }
    }
    return fields;
  }
}
