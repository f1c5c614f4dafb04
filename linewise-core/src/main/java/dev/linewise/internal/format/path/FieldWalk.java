package dev.linewise.internal.format.path;

import static dev.linewise.internal.column.Tree.NONE;

import dev.linewise.internal.column.ValueKind;
import dev.linewise.internal.problem.Problem;
import dev.linewise.internal.problem.Texts;
import org.jspecify.annotations.Nullable;

/**
 * Finds the one value of a field. Several values at a step are an error unless an index comes after
 * it, or the caller takes them as an array.
 */
final class FieldWalk extends PathWalk {
  /** Whether the path has reached its end in any record so far. */
  boolean met;

  private final boolean gathersSeveral;

  /** For each {@code [*]}, and for the end of the path: the array that is being gathered there. */
  private final int[] arrays;

  private int result;
  private int repeatedAt;

  FieldWalk(FieldPath path, PathTree tree, PathTrie trie, boolean gathersSeveral) {
    super(path, tree, trie);
    this.gathersSeveral = gathersSeveral;
    arrays = new int[path.length + 1];
  }

  /** Starts on another row. The visits that follow make its {@link #result}. */
  void begin() {
    repeatedAt = -1;
    restartAt(0);
  }

  int result() {
    return result;
  }

  /** Whether the path met several values where it must meet one. */
  boolean isAmbiguous() {
    return repeatedAt >= 0;
  }

  /** What is ambiguous, and the ways to settle it. */
  Problem ambiguity(@Nullable FieldPath exploded) {
    String repeated = repeatedAt == 0 ? "." : path.head(repeatedAt);
    return Problem.ambiguous(
        "the field "
            + Texts.quoted(path.text)
            + " meets several values"
            + (repeatedAt == path.length ? "" : " at " + Texts.quoted(repeated)),
        "write %s for the first or %s for an array of all, or set {explode=%s}%s for a row each",
        path.withIndex(repeatedAt, "[1]"),
        path.withIndex(repeatedAt, "[*]"),
        repeated,
        exploded == null ? "" : " in place of " + exploded.text);
  }

  @Override
  void arrive(int node) {
    met = true;
    int end = path.length;
    if (++counts[end] == 1) {
      result = node;
    } else if (!gathersSeveral) {
      noteRepeat(end);
    } else {
      if (arrays[end] == NONE) {
        arrays[end] = tree.addArray();
        tree.addCopy(arrays[end], result);
        result = arrays[end];
      }
      tree.addCopy(result, node);
    }
  }

  @Override
  void takeName(int node, int steps) {
    if (++counts[steps] > 1 && steps >= path.indexedSteps && !gathersSeveral) {
      noteRepeat(steps);
    }
    takeKeys(node, steps, steps);
  }

  @Override
  void takeAll(int node, int steps) {
    met |= steps + 1 == path.length;
    if (arrays[steps] == NONE) {
      arrays[steps] = tree.addArray();
    }
    for (int value = firstValue(node); value != NONE; value = nextValue(node, value)) {
      restartAt(steps + 1);
      visit(value, steps + 1);
      tree.addCopy(arrays[steps], result);
    }
    // A null where the array should be gives a missing value, and not [null].
    boolean loneNull = ++counts[steps] == 1 && tree.kind(node) == ValueKind.NULL;
    result = loneNull ? NONE : arrays[steps];
  }

  private void noteRepeat(int steps) {
    repeatedAt = repeatedAt < 0 ? steps : Math.min(repeatedAt, steps);
  }

  private void restartAt(int step) {
    result = NONE;
    for (int i = step; i < counts.length; i++) {
      counts[i] = 0;
      arrays[i] = NONE;
    }
  }
}
