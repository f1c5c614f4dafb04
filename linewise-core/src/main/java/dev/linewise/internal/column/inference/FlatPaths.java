package dev.linewise.internal.column.inference;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * The paths to the values of JSON and XML records, which serve as flat fields. A JSON array is one
 * value unless it is exploded, and an element is one if it has text of its own or nothing else.
 */
public final class FlatPaths {
  private record Leaf(String path, long place) {}

  /** The paths that met several values in some record. */
  private final Set<String> repeating = new HashSet<>();

  /** What the paths start with that go through several values. */
  private final Set<String> repeatingPrefixes = new HashSet<>();

  /**
   * The paths in one file's records, in the order they were met.
   *
   * @param entered whether the arrays at a path are gone through, given that path with a separator
   */
  public List<String> add(Evidence record, Predicate<String> entered) {
    List<Leaf> leaves = new ArrayList<>();
    list(record, ".", "", record.isXml ? "/" : ".", entered, leaves);
    leaves.sort(Comparator.comparingLong(Leaf::place));
    return leaves.stream().map(Leaf::path).distinct().toList();
  }

  /**
   * The fields that any record so far can be asked for. A path that met several values becomes two,
   * with {@code [1]} and with {@code [*]}.
   */
  public List<String> fieldsOf(String path) {
    boolean repeats =
        repeating.contains(path) || (repeatingPrefixes.contains("") && !path.equals("."));
    for (int end = 1; end < path.length() && !repeats; end++) {
      repeats =
          "./".indexOf(path.charAt(end - 1)) >= 0
              && repeatingPrefixes.contains(path.substring(0, end));
    }
    return repeats ? List.of(path + "[1]", path + "[*]") : List.of(path);
  }

  /** Leaves, of each path that repeats, the one field that has all its values. */
  public static List<String> withoutFirsts(Collection<String> fields) {
    Set<String> all = new HashSet<>(fields);
    return fields.stream()
        .filter(name -> !(name.endsWith("[1]") && all.contains(name.replaceFirst("1]$", "*]"))))
        .toList();
  }

  private void list(
      Evidence field,
      String path,
      String prefix,
      String separator,
      Predicate<String> entered,
      List<Leaf> leaves) {
    boolean goesThrough = entered.test(prefix);
    if (!goesThrough && (field.repeats || field.holdsSeveral)) {
      repeatingPrefixes.add(prefix);
    }
    if (!goesThrough && field.repeats) {
      repeating.add(path);
    }
    Evidence elements = goesThrough ? field.elements : null;
    if (elements != null) {
      list(elements, path, prefix, separator, entered, leaves);
    } else if (field.wasValue() || field.mapValues != null) {
      leaves.add(new Leaf(path, field.wasValue() ? field.firstValuePlace : field.firstPlace));
    }
    field.members.forEach(
        (name, member) ->
            list(member, prefix + name, prefix + name + separator, separator, entered, leaves));
  }
}
