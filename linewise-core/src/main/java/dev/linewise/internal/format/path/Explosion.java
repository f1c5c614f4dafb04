package dev.linewise.internal.format.path;

import static dev.linewise.internal.column.Tree.NONE;

import dev.linewise.internal.column.ValueKind;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Makes a row of each value of the {@code explode} path, and knows the parents of that value. */
final class Explosion extends PathWalk {
  /**
   * First steps that a field has in common with the exploded path.
   *
   * @param steps how many they are in the exploded path
   * @param fieldSteps how many they are in the field, which may leave out the indexes
   * @param fewer what they have in common without the last of these steps
   */
  record Shared(int steps, int fieldSteps, @Nullable Shared fewer) {}

  /**
   * A record with no value to explode still gets a row. This stands for the parent in that row if
   * the record has several.
   */
  private static final int SEVERAL = -1;

  /** Whether any record has had the path so far, if only as an empty array. */
  boolean met;

  private final Runnable addRow;

  /** For each number of steps: where they lead on the way to this row's value, if to a node. */
  private final int[] parents;

  /** For each number of steps: the last node that they led to, whether or not it had a value. */
  private final int[] lastParents;

  private int root;
  private boolean anyRow;

  /** Set for a record whose exploded arrays were left without their elements. */
  private @Nullable LongArrays unparsed;

  private int recordEnd;

  Explosion(FieldPath path, PathTree tree, PathTrie trie, Runnable addRow) {
    super(path, tree, trie);
    this.addRow = addRow;
    parents = new int[path.length + 1];
    lastParents = new int[path.length];
  }

  /** All the steps that a field has in common with an exploded path. */
  static Shared shared(FieldPath exploded, FieldPath field) {
    Shared shared = new Shared(0, 0, null);
    for (int step = 0; step < exploded.length; step++) {
      int own = shared.fieldSteps;
      if (own < field.length && field.hasSameStep(own, exploded, step)) {
        shared = new Shared(step + 1, own + 1, shared);
      } else if (exploded.indexes[step] != FieldPath.NAMED) {
        shared = new Shared(step + 1, own, shared);
      } else {
        break;
      }
    }
    return shared;
  }

  boolean isSamePath(FieldPath field, Shared all) {
    return all.steps == path.length && all.fieldSteps == field.length;
  }

  /** Adds the rows of a record: one at least. */
  void addRows(int record, @Nullable LongArrays arrays) {
    unparsed = arrays;
    recordEnd = tree.size();
    root = record;
    anyRow = false;
    Arrays.fill(counts, 0);
    visit(record, 0);
    if (!anyRow) {
      for (int steps = 0; steps < path.length; steps++) {
        int count = path.indexes[steps] == FieldPath.NAMED ? counts[steps] : 0;
        parents[steps] = count == 0 ? NONE : count == 1 ? lastParents[steps] : SEVERAL;
      }
      addRow.run();
      Arrays.fill(parents, NONE);
    }
  }

  /** Whether this node may have stood for another value in the row before. */
  boolean isReused(int node) {
    return node >= recordEnd;
  }

  /**
   * The most steps from whose end a field goes on in this row; null if it starts at the record. An
   * index right after them counts within the row's value if that is an array. Otherwise it counts
   * from a step before, so that {@code item[1]/sku} is the first item's in every row.
   */
  @Nullable Shared usable(FieldPath field, Shared all) {
    for (Shared shared = all; shared != null; shared = shared.fewer) {
      int parent = parents[shared.steps];
      boolean atValue = shared.steps == path.length;
      boolean indexed =
          shared.fieldSteps < field.length && field.indexes[shared.fieldSteps] != FieldPath.NAMED;
      if (indexed
          ? atValue && tree.kind(parent) == ValueKind.ARRAY
          : atValue || (parent != NONE && (parent != SEVERAL || shared.steps > 0))) {
        return shared;
      }
    }
    return null;
  }

  /** The node that {@link #usable} steps lead to. Rows that have the same have the same field. */
  int start(@Nullable Shared shared) {
    return shared == null ? root : Math.max(NONE, parents[shared.steps]);
  }

  /** Takes a field's walk on from there. */
  void lead(FieldWalk field, @Nullable Shared shared) {
    if (start(shared) != NONE) {
      field.visit(start(shared), shared == null ? 0 : shared.fieldSteps);
    }
    // A JSON key with a dot in it may start further up.
    for (Shared up = shared; shared != null && up != null; up = up.fewer) {
      if (up.fieldSteps < shared.fieldSteps && parents[up.steps] > NONE) {
        field.takeKeys(parents[up.steps], up.fieldSteps, shared.fieldSteps);
      }
    }
  }

  @Override
  void arrive(int node) {
    met = true;
    if (path.length > 0 && path.indexes[path.length - 1] == FieldPath.ALL) {
      addRow(node);
    } else if (unparsed != null && tree.kind(node) == ValueKind.ARRAY) {
      unparsed.forEach(node, this::addRow);
    } else if (!isJsonNull(node)) {
      for (int value = firstValue(node); value != NONE; value = nextValue(node, value)) {
        addRow(value);
      }
    }
  }

  @Override
  void takeName(int node, int steps) {
    counts[steps]++;
    lastParents[steps] = node;
    parents[steps] = node;
    takeKeys(node, steps, steps);
    parents[steps] = NONE;
  }

  @Override
  void takeAll(int node, int steps) {
    met |= steps + 1 == path.length;
    if (!isJsonNull(node)) {
      for (int value = firstValue(node); value != NONE; value = nextValue(node, value)) {
        visit(value, steps + 1);
      }
    }
  }

  private boolean isJsonNull(int node) {
    return path.notation.isJson() && tree.kind(node) == ValueKind.NULL;
  }

  private void addRow(int value) {
    anyRow = true;
    parents[path.length] = value;
    addRow.run();
    parents[path.length] = NONE;
  }
}
