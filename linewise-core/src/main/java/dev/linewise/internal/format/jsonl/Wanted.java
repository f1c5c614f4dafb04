package dev.linewise.internal.format.jsonl;

import dev.linewise.internal.format.FieldNames;
import dev.linewise.internal.format.parse.Subscript;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the fields want of one value. A dot in a field's name may join two keys or be part of one,
 * so names are not cut up beforehand: each key that is met takes what it matches off their front.
 */
final class Wanted {
  /** Keys may be data, such as ids, so only this many are remembered. */
  private static final int MOST_KEYS = 4096;

  private static final Wanted NOTHING = new Wanted(List.of());

  /** What is left of a search's path, from {@code at} on: nothing, a dot, or a bracket first. */
  record Rest(Search search, int at) {}

  /** An index in a path, and what is wanted of the values that it keeps. */
  record Pick(Search search, int at, int index, Wanted then) {
    boolean keepsNext() {
      return search.countMatch(at) == index || index == Subscript.ALL;
    }
  }

  /** The searches whose value this is. */
  final Search[] takers;

  final Pick[] picks;
  private final List<Rest> members = new ArrayList<>();
  private final Map<String, Wanted> byKey = new HashMap<>();
  private @Nullable Wanted ofElements;

  Wanted(List<Rest> rests) {
    List<Search> ending = new ArrayList<>();
    List<Pick> indexed = new ArrayList<>();
    for (Rest rest : rests) {
      String path = rest.search.path;
      if (rest.at == path.length()) {
        ending.add(rest.search);
      } else if (path.charAt(rest.at) == '.') {
        members.add(rest);
      } else {
        int end = Math.max(rest.at, path.indexOf(']', rest.at) + 1);
        int index = Subscript.of(path.substring(rest.at, end));
        if (index != Subscript.NONE) {
          Wanted then = new Wanted(List.of(new Rest(rest.search, end)));
          indexed.add(new Pick(rest.search, rest.at, index, then));
        }
      }
    }
    takers = ending.toArray(new Search[0]);
    picks = indexed.toArray(new Pick[0]);
  }

  @SuppressWarnings("ReferenceEquality") // NOTHING is the one empty instance
  boolean isNothing() {
    return this == NOTHING;
  }

  boolean ignoresKeys() {
    return members.isEmpty() && picks.length == 0;
  }

  /** What is wanted of a member of this value. */
  Wanted member(String key) {
    if (members.isEmpty()) {
      return NOTHING;
    }
    Wanted wanted = byKey.get(key);
    if (wanted == null) {
      if (byKey.size() == MOST_KEYS) {
        byKey.clear();
      }
      wanted = match(key);
      byKey.put(key, wanted);
    }
    return wanted;
  }

  /** What is wanted of every element of this value: a path looks through arrays. */
  Wanted element() {
    if (ofElements == null) {
      ofElements = members.isEmpty() ? NOTHING : new Wanted(members);
    }
    return ofElements;
  }

  private Wanted match(String key) {
    List<Rest> rests = new ArrayList<>();
    for (Rest rest : members) {
      String path = rest.search.path;
      for (int end = rest.at + 1; end <= path.length(); end++) {
        if (end == path.length() || path.charAt(end) == '.' || path.charAt(end) == '[') {
          String name = path.substring(rest.at + 1, end);
          if (rest.search.isLoose() ? FieldNames.alike(name, key) : name.equals(key)) {
            rests.add(new Rest(rest.search, end));
          }
        }
      }
    }
    return rests.isEmpty() ? NOTHING : new Wanted(rests);
  }
}
