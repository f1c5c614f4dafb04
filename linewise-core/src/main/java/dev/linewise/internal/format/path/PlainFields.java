package dev.linewise.internal.format.path;

import static dev.linewise.internal.format.Tree.NONE;

import dev.linewise.internal.format.Kind;

/**
 * Finds all plain fields of a record, those with no index, in one pass over its tree. It settles
 * the usual case, where nothing on the way repeats, and leaves every other to {@link FieldWalk}.
 */
final class PlainFields {
  /** In place of a node: the field's own walk must find it. */
  static final int UNSETTLED = -1;

  private final PathTree tree;
  private final Wanted.Places places;

  /** For each field: what it is until a record shows otherwise. */
  private final int[] initial;

  private final int[] nodes;
  private final boolean[] met;
  private long record;

  PlainFields(PathTree tree, Wanted.Places places, boolean[] isPlain) {
    this.tree = tree;
    this.places = places;
    initial = new int[isPlain.length];
    nodes = new int[isPlain.length];
    met = new boolean[isPlain.length];
    for (int field = 0; field < initial.length; field++) {
      initial[field] = isPlain[field] ? NONE : UNSETTLED;
    }
  }

  boolean has(int field) {
    return initial[field] == NONE;
  }

  void find(int root) {
    record++;
    System.arraycopy(initial, 0, nodes, 0, nodes.length);
    visit(root);
  }

  /** A field's node in the last record, or {@link Tree#NONE} or {@link #UNSETTLED}. */
  int node(int field) {
    return nodes[field];
  }

  /** Whether a record has had this field since the last such call. */
  boolean takeMet(int field) {
    boolean any = met[field];
    met[field] = false;
    return any;
  }

  private void visit(int node) {
    Wanted place = places.get(tree.label(node));
    for (int field : place.endingFields) {
      nodes[field] = nodes[field] == NONE ? node : UNSETTLED;
      met[field] = true;
    }
    if (place.passingFields.length == 0) {
      return;
    }
    if (place.lastRecord == record || tree.kind(node) == Kind.ARRAY) {
      for (int field : place.passingFields) {
        nodes[field] = UNSETTLED;
      }
      return;
    }
    place.lastRecord = record;
    for (int child = tree.firstChild(node); child != NONE; child = tree.nextSibling(child)) {
      visit(child);
    }
  }
}
