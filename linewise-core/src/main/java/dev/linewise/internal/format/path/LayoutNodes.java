package dev.linewise.internal.format.path;

import static dev.linewise.internal.column.Tree.NONE;

import dev.linewise.internal.column.Column;
import dev.linewise.internal.column.ValueKind;
import dev.linewise.internal.format.path.RecordLayouts.Slot;
import dev.linewise.internal.format.path.TreeStep.Action;

/**
 * Makes the nodes of nested fields for records whose layout is known, by taking the steps that the
 * parser took on the records that it was learned from.
 */
final class LayoutNodes {
  private final RecordLayouts layouts;
  private final RecordLayouts.Values values;
  private final PathTree tree;
  private final RowMaker rows;

  // The nodes that are open, after one entry for no node, and where the value of each starts.
  private final int[] open = new int[TreeParser.MAX_DEPTH + 3];
  private final int[] starts = new int[open.length];
  private int depth;

  private int row;

  LayoutNodes(RecordLayouts layouts, RecordLayouts.Values values, PathTree tree, RowMaker rows) {
    this.layouts = layouts;
    this.values = values;
    this.tree = tree;
    this.rows = rows;
  }

  /** Fills the rows of one of the matches, which start at {@code firstRow}. */
  void add(byte[] bytes, LayoutMatches matches, int index, int firstRow) {
    long[] trail = matches.trail;
    depth = 0;
    row = firstRow - 1;
    int end = matches.firstOfTrail(index + 1);
    for (int at = matches.firstOfTrail(index); at < end; at += 2) {
      long cell = trail[at + 1];
      int slot = LayoutMatches.start(cell);
      for (TreeStep step = layouts.steps((int) trail[at]); step != null; step = step.next()) {
        int finished =
            step.action() == Action.LEAF
                ? tree.addValue(
                    open[depth],
                    slot + step.from(),
                    slot + step.to(),
                    kindOf(step, bytes, slot),
                    slot,
                    LayoutMatches.end(cell),
                    LayoutMatches.isEscaped(cell))
                : take(step, bytes, cell);
        if (step.field() >= 0) {
          store(finished, rows.columns[step.field()], rows.isOfRow(step.field()) ? row : firstRow);
        }
      }
    }
  }

  /**
   * Takes any step but a leaf. Returns the node that was open, which the step may have finished.
   */
  private int take(TreeStep step, byte[] bytes, long cell) {
    int slot = LayoutMatches.start(cell);
    int node = open[depth];
    Action action = step.action();
    if (action == Action.OPEN) {
      open[++depth] = tree.add(node, 0, slot + step.from(), slot + step.to());
    } else if (action == Action.START) {
      starts[depth] = slot + step.from();
    } else if (action == Action.FINISH) {
      tree.set(
          node,
          kindOf(step, bytes, slot),
          starts[depth--],
          slot + step.to(),
          step.kind() == ValueKind.ELEMENT);
    } else if (action == Action.FINISH_WITH_SLOT) {
      depth--;
      tree.set(
          node,
          kindOf(step, bytes, slot),
          slot,
          LayoutMatches.end(cell),
          LayoutMatches.isEscaped(cell));
    } else if (action == Action.OPEN_KEY) {
      open[++depth] = tree.add(node, 0, slot, LayoutMatches.end(cell));
    } else {
      row++;
    }
    return node;
  }

  private ValueKind kindOf(TreeStep step, byte[] bytes, int slot) {
    ValueKind kind = step.kind();
    return kind != null ? kind : values.kindOfValue(bytes, slot, Slot.BARE);
  }

  /** Only an XML element may be a field's value again, and all of them make an array. */
  private void store(int node, Column column, int row) {
    int earlier = column.node(row);
    if (earlier == NONE) {
      column.setNode(row, node);
      return;
    }
    if (tree.kind(earlier) != ValueKind.ARRAY) {
      column.setNode(row, tree.addArray());
      tree.addCopy(column.node(row), earlier);
    }
    tree.addCopy(column.node(row), node);
  }
}
