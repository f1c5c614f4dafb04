package dev.linewise.internal.format.path;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The paths of one query, merged where they start alike. For {@code user.id} and {@code user.name},
 * the root has the child {@code user}, and that has {@code id} and {@code name}.
 *
 * <p>Each {@link TrieNode} has a number, its label. A parser puts that on the nodes of a record's
 * tree, so that a path finds its values without comparing names.
 */
final class PathTrie {
  final PathNotation notation;

  /** Stands for all that no path leads to. Its label is 0. */
  final TrieNode nothing;

  /** Stands for all that lies inside a value which is wanted whole. */
  final TrieNode everything;

  private final Map<String, Integer> nameIds = new HashMap<>();

  /**
   * For each field: the label of the node where it ends; 0 while there is none, and -1 if there are
   * several.
   */
  private final int[] ends;

  private TrieNode[] all = new TrieNode[8];
  private int count;

  /** How many more {@link Name}s may be remembered. */
  private int namesLeft = 20_000;

  PathTrie(PathNotation notation, int fields) {
    ends = new int[fields];
    this.notation = notation;
    nothing = new TrieNode(this, 0, List.of(), false);
    everything = new TrieNode(this, 0, List.of(), true);
  }

  TrieNode get(int label) {
    return all[label];
  }

  /** Returns the label of a new node. */
  int add(TrieNode node) {
    if (count == all.length) {
      all = Arrays.copyOf(all, 2 * count);
    }
    all[count] = node;
    return count++;
  }

  /** Notes a new node at a field's end. JSON keys with dots can give a field several. */
  void addEnd(int field, int label) {
    ends[field] = ends[field] == 0 ? label : -1;
  }

  boolean endsOnlyAt(int field, int label) {
    return ends[field] == label;
  }

  /** A number from 1 for each folded name. */
  int idOf(String folded) {
    int id = nameIds.getOrDefault(folded, nameIds.size() + 1);
    nameIds.put(folded, id);
    return id;
  }

  /** Takes room for one more remembered name; false if there is none. */
  boolean takeRoomForName() {
    return namesLeft > 0 && namesLeft-- > 0;
  }
}
