package dev.linewise.internal.column.value;

import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.column.Column;
import dev.linewise.internal.column.Tree;
import dev.linewise.internal.column.ValueKind;
import java.util.HashSet;
import java.util.Set;

/** Makes the nodes that XML has no markup for: an element's own text, and a run of repeats. */
final class Elements {
  private Elements() {}

  /** A node of the text outside an element's children; {@link Tree#NONE} if that is blank. */
  static int ownText(Tree tree, int element, Column scratch) {
    scratch.reserveSlices(1);
    tree.ownText(element, scratch, 0);
    int start = scratch.starts[0];
    int end = scratch.ends[0];
    if (Bytes.skipSpace(tree.batch().bytes(), start, end) == end) {
      return Tree.NONE;
    }
    int node = tree.add(Tree.NONE, 0, 0, 0);
    tree.set(node, ValueKind.TEXT, start, end, false);
    return node;
  }

  /** Whether two of an element's child elements have one name. */
  static boolean hasRepeats(Tree tree, int element) {
    Set<String> names = new HashSet<>();
    for (int child = tree.firstChild(element);
        child != Tree.NONE;
        child = tree.nextSibling(child)) {
      if (tree.kind(child) == ValueKind.ELEMENT && !names.add(tree.name(child))) {
        return true;
      }
    }
    return false;
  }

  /** An array of what was found so far, which is an element or such an array, and one more. */
  static int joined(Tree tree, int found, int element) {
    int array = found;
    if (tree.kind(found) != ValueKind.ARRAY) {
      array = tree.add(Tree.NONE, 0, 0, 0);
      tree.set(array, ValueKind.ARRAY, tree.start(found), tree.end(found), false);
      tree.addCopy(array, found);
    }
    tree.addCopy(array, element);
    return array;
  }
}
