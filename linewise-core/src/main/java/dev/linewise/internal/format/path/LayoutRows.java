package dev.linewise.internal.format.path;

import dev.linewise.internal.column.Batch;
import dev.linewise.internal.column.Column;
import dev.linewise.internal.column.Frames;
import dev.linewise.internal.column.Tree;
import dev.linewise.internal.column.ValueKind;
import dev.linewise.internal.format.path.RecordLayouts.Slot;

/**
 * Makes rows of the records whose layout is known. Mostly the scanner has walked through them
 * already; any that it has not are walked through here.
 */
final class LayoutRows {
  private final RecordLayouts layouts;
  private final RecordLayouts.Values values;
  private final PathTree tree;
  private final RowMaker rows;
  private final LayoutNodes nodes;
  private final LayoutMatches none;
  private final LayoutMatches own;

  LayoutRows(RecordLayouts layouts, RecordLayouts.Values values, PathTree tree, RowMaker rows) {
    this.layouts = layouts;
    this.values = values;
    this.tree = tree;
    this.rows = rows;
    nodes = new LayoutNodes(layouts, values, tree, rows);
    none = layouts.newMatches();
    own = layouts.newMatches();
  }

  /**
   * Makes the rows of the records from one on, and returns the first that is rejected or of no
   * known layout.
   */
  int read(Batch batch, int from) {
    Frames frames = batch.frames();
    LayoutMatches scanned =
        frames.details instanceof LayoutMatches found && found.owner == layouts ? found : none;
    int end = batch.nextRejected(from);
    int record = from;
    while (record < end) {
      int first = scanned.firstFrom(frames.starts[record]);
      int taken = take(batch, scanned, first, record, end);
      if (taken == 0) {
        walk(batch, record, end, scanned.startOf(first));
        taken = take(batch, own, 0, record, end);
      }
      if (taken == 0) {
        break;
      }
      record += taken;
    }
    return record;
  }

  /**
   * Fills {@link #own} with one record and those after it that start before a place, as far as
   * their layouts are known.
   */
  private void walk(Batch batch, int from, int to, int place) {
    own.clear();
    for (int record = from;
        record < to && (record == from || batch.start(record) < place);
        record++) {
      int start = batch.start(record);
      int end = batch.end(record);
      if (layouts.read(batch.bytes(), start, end, end - start, own) != end) {
        return;
      }
    }
  }

  /**
   * Makes rows of the matches from {@code first} on, as far as they are the records from {@code
   * from} on. Returns their number.
   */
  private int take(Batch batch, LayoutMatches matches, int first, int from, int to) {
    int length = matches.runLength(first, batch.frames(), from, to);
    if (length == 0) {
      return 0;
    }
    int firstCell = matches.firstCell(first);
    int count = (matches.firstCell(first + length) - firstCell) / matches.width;
    int firstRow = rows.next(from);
    for (int i = 0; rows.explodes() && i < length; i++) {
      for (int cell = matches.firstCell(first + i);
          cell < matches.firstCell(first + i + 1);
          cell += matches.width) {
        rows.addEmpty(from + i);
      }
    }
    for (int field = 0; field < rows.columns.length; field++) {
      if (fill(batch.bytes(), matches, firstCell + field, rows.columns[field], firstRow, count)) {
        unescape(matches, firstCell + field, rows.columns[field], firstRow, count);
      }
    }
    for (int i = 0; matches.trail.length > 0 && i < length; i++) {
      nodes.add(
          batch.bytes(),
          matches,
          first + i,
          firstRow + (matches.firstCell(first + i) - firstCell) / matches.width);
    }
    if (count > length) {
      rows.spreadFrom(firstRow);
    }
    return length;
  }

  /** Returns whether some value must be unescaped. */
  private boolean fill(
      byte[] bytes, LayoutMatches matches, int firstCell, Column column, int firstRow, int count) {
    long[] cells = matches.cells;
    int width = matches.width;
    long all = 0;
    for (int i = 0; i < count; i++) {
      long cell = cells[firstCell + i * width];
      if (cell != 0) {
        int start = LayoutMatches.start(cell);
        ValueKind kind = values.kindOfValue(bytes, start, Slot.of(LayoutMatches.slotCode(cell)));
        column.setKind(firstRow + i, kind);
        if (kind != ValueKind.NULL) {
          column.set(firstRow + i, start, LayoutMatches.end(cell));
        }
        all |= cell;
      }
    }
    return LayoutMatches.isEscaped(all);
  }

  private void unescape(
      LayoutMatches matches, int firstCell, Column column, int firstRow, int count) {
    for (int i = 0; i < count; i++) {
      long cell = matches.cells[firstCell + i * matches.width];
      if (LayoutMatches.isEscaped(cell)) {
        int size = tree.size();
        int start = LayoutMatches.start(cell);
        ValueKind kind =
            values.kindOfValue(tree.batch().bytes(), start, Slot.of(LayoutMatches.slotCode(cell)));
        tree.text(
            tree.addValue(Tree.NONE, 0, 0, kind, start, LayoutMatches.end(cell), true),
            column,
            firstRow + i);
        tree.truncate(size);
      }
    }
  }
}
