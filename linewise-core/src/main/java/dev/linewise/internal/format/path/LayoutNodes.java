package dev.linewise.internal.format.path;

import static dev.linewise.internal.column.Tree.NONE;

import dev.linewise.internal.column.Column;
import dev.linewise.internal.column.ValueKind;
import dev.linewise.internal.format.path.RecordLayouts.Slot;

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

  LayoutNodes(RecordLayouts layouts, RecordLayouts.Values values, PathTree tree, RowMaker rows) {
    this.layouts = layouts;
    this.values = values;
    this.tree = tree;
    this.rows = rows;
  }

  /** Fills the rows of one of the matches, which start at {@code firstRow}. */
  void add(byte[] bytes, LayoutMatches matches, int index, int firstRow) {
    long[] trail = matches.trail;
    int depth = 0;
    int row = firstRow - 1;
    for (int at = matches.firstOfTrail(index); at < matches.firstOfTrail(index + 1); at += 2) {
      long cell = trail[at + 1];
      int slot = LayoutMatches.start(cell);
      for (TreeStep step : layouts.steps((int) trail[at])) {
        int finished = NONE;
        switch (step.action()) {
          case LEAF ->
              finished =
                  fill(tree.add(open[depth], 0, slot + step.from(), slot + step.to()), bytes, cell);
          case OPEN -> {
            open[depth + 1] = tree.add(open[depth], 0, slot + step.from(), slot + step.to());
            depth++;
          }
          case OPEN_KEY -> {
            open[depth + 1] = tree.add(open[depth], 0, slot, LayoutMatches.end(cell));
            depth++;
          }
          case START -> starts[depth] = slot + step.from();
          case FINISH -> {
            finished = open[depth];
            tree.set(
                finished,
                step.kind(),
                starts[depth--],
                slot + step.to(),
                step.kind() == ValueKind.ELEMENT);
          }
          case FINISH_WITH_SLOT -> finished = fill(open[depth--], bytes, cell);
          case NEXT_ROW -> row++;
        }
        if (step.field() >= 0) {
          store(finished, rows.columns[step.field()], rows.isOfRow(step.field()) ? row : firstRow);
        }
      }
    }
  }

  /** Gives a node the value in a slot, and returns the node. */
  int fill(int node, byte[] bytes, long cell) {
    int start = LayoutMatches.start(cell);
    tree.set(
        node,
        values.kindOfValue(bytes, start, Slot.of(LayoutMatches.slotCode(cell))),
        start,
        LayoutMatches.end(cell),
        LayoutMatches.isEscaped(cell));
    return node;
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
