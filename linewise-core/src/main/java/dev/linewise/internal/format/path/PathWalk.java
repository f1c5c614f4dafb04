package dev.linewise.internal.format.path;

import static dev.linewise.internal.column.Tree.NONE;

import dev.linewise.internal.column.ValueKind;

/**
 * Follows one path through a tree, to every value that it leads to, in the record's order. A name
 * looks through arrays. An index counts all the values that the steps before it lead to, with an
 * array standing for its elements.
 */
abstract class PathWalk {
  final FieldPath path;
  final PathTree tree;
  private final PathTrie trie;

  /** For each step: how many values it has been taken from. */
  final int[] counts;

  PathWalk(FieldPath path, PathTree tree, PathTrie trie) {
    this.path = path;
    this.tree = tree;
    this.trie = trie;
    counts = new int[path.length + 1];
  }

  /** The path has ended on this node. */
  abstract void arrive(int node);

  /** This many steps have led to a node that is no array, and a name comes next. */
  abstract void takeName(int node, int steps);

  /** This many steps have led to a node, and {@code [*]} comes next. */
  abstract void takeAll(int node, int steps);

  /** Takes the rest of the path from a node that this many steps have led to. */
  final void visit(int node, int steps) {
    if (steps == path.length) {
      arrive(node);
      return;
    }
    int index = path.indexes[steps];
    if (index == FieldPath.NAMED) {
      lookThrough(node, steps);
      return;
    }
    if (index == FieldPath.ALL) {
      takeAll(node, steps);
    } else {
      for (int value = firstValue(node); value != NONE; value = nextValue(node, value)) {
        if (++counts[steps] == index) {
          visit(value, steps + 1);
        }
      }
    }
    takeKeys(node, steps, steps);
  }

  /** An array's first element. Any other node is like an array of itself alone. */
  final int firstValue(int node) {
    return tree.kind(node) == ValueKind.ARRAY ? tree.firstChild(node) : node;
  }

  final int nextValue(int node, int value) {
    return value == node ? NONE : tree.nextSibling(value);
  }

  /** Goes on by those names at a step that lead further than {@code beyond} steps. */
  final void takeKeys(int node, int step, int beyond) {
    for (FieldPath.Key key : path.keys[step]) {
      if (key.nameId != 0 && key.end > beyond && tree.kind(node) != ValueKind.ARRAY) {
        takeKey(node, key);
      }
    }
  }

  private void lookThrough(int node, int steps) {
    if (tree.kind(node) == ValueKind.ARRAY) {
      for (int each = tree.firstChild(node); each != NONE; each = tree.nextSibling(each)) {
        lookThrough(each, steps);
      }
    } else {
      takeName(node, steps);
    }
  }

  private void takeKey(int parent, FieldPath.Key key) {
    int first = nextAlike(tree.firstChild(parent), key);
    int second = first == NONE ? NONE : nextAlike(tree.nextSibling(first), key);
    if (second == NONE && !key.exactOnly) {
      if (first != NONE) {
        visit(first, key.end);
      }
      return;
    }
    boolean exactly = key.exactOnly || (path.notation == PathNotation.JSON && anyExact(first, key));
    for (int child = first; child != NONE; child = nextAlike(tree.nextSibling(child), key)) {
      if (!exactly || tree.hasName(child, key.exact)) {
        visit(child, key.end);
      }
    }
  }

  private boolean anyExact(int first, FieldPath.Key key) {
    int child = first;
    while (child != NONE && !tree.hasName(child, key.exact)) {
      child = nextAlike(tree.nextSibling(child), key);
    }
    return child != NONE;
  }

  /** The first of a node and its later siblings whose name folds as the key's does. */
  private int nextAlike(int from, FieldPath.Key key) {
    int node = from;
    while (node != NONE && trie.get(tree.label(node)).nameId != key.nameId) {
      node = tree.nextSibling(node);
    }
    return node;
  }
}
