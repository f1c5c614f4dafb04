package dev.linewise.internal.column.value;

import dev.linewise.internal.column.Tree;
import java.util.Arrays;

/** The nodes that a vector's entries are taken from, each with the row that it is in. */
final class Nodes {
  /** For a column of a file that has no nodes, all of which are then {@link Tree#NONE}. */
  static final Tree NO_TREE =
      new Tree() {
        @Override
        protected void unescape(int node, boolean withChildren) {}
      };

  int[] nodes = {};
  int[] rows = {};
  int count;

  void add(int node, int row) {
    if (count == nodes.length) {
      nodes = Arrays.copyOf(nodes, 2 * count + 64);
      rows = Arrays.copyOf(rows, nodes.length);
    }
    nodes[count] = node;
    rows[count++] = row;
  }

  /** Makes this as long as another list and of the same rows, with no node in any entry. */
  void blankLike(Nodes other) {
    count = other.count;
    rows = other.rows;
    if (nodes.length < count) {
      nodes = new int[other.nodes.length];
    }
    Arrays.fill(nodes, 0, count, Tree.NONE);
  }
}
