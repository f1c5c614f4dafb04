package dev.linewise.internal.format.path;

import static dev.linewise.internal.column.Tree.NONE;

import java.util.Arrays;

/**
 * Finds plain fields, those with no index, by the labels of their trie nodes. That settles the
 * usual case, where nothing on the way repeats, and leaves every other to {@link FieldWalk}.
 */
final class PlainFields {
  /** In place of a node or a label: the field's own walk must find it. */
  static final int UNSETTLED = -1;

  /** For each field: the label of the trie node where it ends; 0 until a record has that. */
  private final int[] ends;

  /** For each field: the labels of all the trie nodes on its way. */
  private final int[][] ways;

  PlainFields(int fields) {
    ends = new int[fields];
    ways = new int[fields][0];
  }

  boolean endsOnlyAt(int field, int label) {
    return ends[field] == label;
  }

  /** Notes a new trie node on a field's way. JSON keys with dots can give a field several ends. */
  void addLabel(int field, int label, boolean isEnd) {
    ways[field] = Arrays.copyOf(ways[field], ways[field].length + 1);
    ways[field][ways[field].length - 1] = label;
    if (isEnd) {
      ends[field] = ends[field] == 0 ? label : UNSETTLED;
    }
  }

  /** A field's node in the record parsed last, or {@link Tree#NONE} or {@link #UNSETTLED}. */
  int node(int field, PathTree tree) {
    int label = ends[field];
    if (label == UNSETTLED || (tree.hasRepeats() && repeatsOnWay(field, tree))) {
      return UNSETTLED;
    }
    return label == 0 ? NONE : tree.last(label);
  }

  private boolean repeatsOnWay(int field, PathTree tree) {
    for (int label : ways[field]) {
      if (tree.repeats(label)) {
        return true;
      }
    }
    return false;
  }
}
