package dev.linewise.internal.format.path;

import dev.linewise.internal.column.ValueKind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One thing that the parser does to its tree on a transition of {@link RecordLayouts}. Places count
 * from the start of the transition's slot, so they are never above 0.
 *
 * @param kind that of a node which is finished; null if only the value in the slot can tell
 * @param field the field whose value such a node is, else -1
 * @param next the step after this one on the transition
 */
record TreeStep(
    Action action, int from, int to, @Nullable ValueKind kind, int field, @Nullable TreeStep next) {
  enum Action {
    /** Adds a node whose name is between the places, and whose value is in the slot. */
    LEAF,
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
    /** A value of the exploded path starts. */
    NEXT_ROW
  }

  static TreeStep of(Action action, int from, int to) {
    return new TreeStep(action, from, to, null, -1, null);
  }

  /** Chains some steps, with their places counted from a slot; null if there are none. */
  static @Nullable TreeStep chain(List<TreeStep> steps, int slot) {
    TreeStep first = null;
    for (int i = steps.size() - 1; i >= 0; i--) {
      TreeStep step = steps.get(i);
      first =
          new TreeStep(
              step.action,
              Math.min(0, step.from - slot),
              Math.min(0, step.to - slot),
              step.kind,
              step.field,
              first);
    }
    return first;
  }
}
