package dev.linewise.internal.format.path;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A node of a {@link PathTrie}. It says what the paths want of the values that one run of names
 * leads to, such as {@code user} and then {@code id}. A parser keeps a value only if something is
 * wanted of it. An array's elements share the node of the array. A node is made when a record first
 * leads to it.
 */
public final class TrieNode {
  /**
   * A path that has come this far.
   *
   * @param inside what it wants of the value at its end
   * @param field the number of its field; the exploded path comes after the last
   */
  record Progress(FieldPath path, int step, Inside inside, int field) {
    private Progress at(int next) {
      return new Progress(path, next, inside, field);
    }
  }

  /** What a path wants of the inside of the value at its end. */
  enum Inside {
    NOTHING,
    ELEMENTS,
    ALL
  }

  /** A name that a path goes on by, and how far that takes it. */
  private record Edge(FieldPath.Key key, Progress then) {}

  /** What a record's tree labels the values here with; 0 if the tree need not hold them. */
  public final int label;

  /** Whether all that is inside a value here needs nodes too. */
  public final boolean whole;

  /** Whether the elements of an array here need nodes. */
  public final boolean keepsElements;

  /** Whether the exploded path ends here. */
  public final boolean isExploded;

  /** Whether a path goes on to an attribute here. */
  public final boolean namesAttributes;

  /** Stands for the folded name that leads here; 0 if no path has that name. */
  final int nameId;

  final int[] endingFields;

  private final PathTrie trie;
  private final Map<String, List<Edge>> edges = new HashMap<>();
  private final Map<String, TrieNode> children = new HashMap<>();
  private @Nullable Name anyName;

  TrieNode(PathTrie trie, int nameId, List<Progress> arrivals, boolean insideWhole) {
    this.trie = trie;
    this.nameId = nameId;
    boolean all = insideWhole;
    boolean goesOn = false;
    boolean exploded = false;
    label = trie.add(this);
    int[] ending = new int[arrivals.size()];
    int endingCount = 0;
    for (Progress arrival : arrivals) {
      boolean ends = arrival.step == arrival.path.length;
      goesOn |= !ends;
      exploded |= ends && arrival.inside == Inside.ELEMENTS;
      all |= addEdges(arrival) && arrival.inside == Inside.ALL;
      if (ends) {
        trie.addEnd(arrival.field, label);
        ending[endingCount++] = arrival.field;
      }
    }
    endingFields = Arrays.copyOf(ending, endingCount);
    boolean attributes = false;
    for (String name : edges.keySet()) {
      attributes |= name.startsWith("@");
    }
    namesAttributes = attributes;
    whole = all;
    isExploded = exploded;
    keepsElements = all || goesOn || exploded;
  }

  /** Notes the names that a path goes on by. Returns whether it can end here or on an element. */
  private boolean addEdges(Progress arrival) {
    FieldPath path = arrival.path;
    for (int step = arrival.step; step < path.length; step++) {
      for (FieldPath.Key key : path.keys[step]) {
        List<Edge> alike = edges.getOrDefault(key.folded, new ArrayList<>());
        alike.add(new Edge(key, arrival.at(key.end)));
        edges.put(key.folded, alike);
      }
      if (path.indexes[step] == FieldPath.NAMED) {
        return false;
      }
    }
    return true;
  }

  /** Whether what is wanted of a child depends on its name. */
  public boolean namesChildren() {
    return !edges.isEmpty();
  }

  /**
   * Whether some path leads here by name. If not, this may still be inside a value that is wanted
   * whole.
   */
  public boolean isNamed() {
    return nameId != 0;
  }

  /** What is wanted of a child. An attribute's name starts with {@code @}. */
  TrieNode child(String childName) {
    String folded = edges.isEmpty() ? childName : trie.notation.fold(childName);
    List<Edge> taken = edges.get(folded);
    if (taken == null) {
      return whole ? trie.everything : trie.nothing;
    }
    TrieNode child = children.get(folded);
    if (child == null) {
      int id = trie.idOf(folded);
      List<Progress> arrivals = new ArrayList<>();
      for (Edge edge : taken) {
        edge.key.nameId = id;
        arrivals.add(edge.then);
      }
      child = new TrieNode(trie, id, arrivals, whole);
      children.put(folded, child);
    }
    return child;
  }

  /** Stands for every name that leads here and is not remembered. */
  Name anyName() {
    if (anyName == null) {
      anyName = Name.any(this);
    }
    return anyName;
  }

  boolean takeRoomForName() {
    return trie.takeRoomForName();
  }
}
