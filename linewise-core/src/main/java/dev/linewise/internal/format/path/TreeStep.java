package dev.linewise.internal.format.path;

import dev.linewise.internal.column.ValueKind;

/**
 * One thing that the parser does to its tree on a transition of {@link RecordLayouts}. Places count
 * from the start of the transition's slot, so they are never above 0.
 *
 * @param field the field whose value the node is, where a node is finished; else -1
 */
record TreeStep(Action action, int from, int to, ValueKind kind, int field) {
  enum Action {
    /** Opens a node whose name is between the places. */
    OPEN,
    /** Opens a node whose name is in the slot. */
    OPEN_KEY,
    /** The value of the open node starts at the first place. */
    START,
    /** The open node has children, and its value ends at the second place. */
    FINISH,
    /** The value of the open node is in the slot. */
    FINISH_WITH_SLOT,
    /** Does what {@link #OPEN} and then {@link #FINISH_WITH_SLOT} do. */
    LEAF,
    /** A value of the exploded path starts. */
    NEXT_ROW
  }

  static TreeStep of(Action action, int from, int to) {
    return new TreeStep(action, from, to, ValueKind.NULL, -1);
  }

  /** This step with its places counted from another. */
  TreeStep countedFrom(int place) {
    return new TreeStep(action, Math.min(0, from - place), Math.min(0, to - place), kind, field);
  }
}
