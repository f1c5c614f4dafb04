package dev.linewise.cli.print;

import dev.linewise.internal.output.OutBuffer;
import dev.linewise.internal.read.RowSink;
import dev.linewise.internal.read.Rows;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Prints rows for people, in columns that line up. It holds back a page of rows to measure them, so
 * a column may widen between pages. Threads prepare cells side by side, and take turns to lay them
 * out, so pages are the same however the input was split.
 */
final class TablePrinter implements Printer {
  private static final int PAGE_ROWS = 10_000;
  private static final int PAGE_WIDTH = 1 << 20;

  /** A wider cell pushes the rest of its own row aside, not that of every row. */
  private static final int WIDEST_COLUMN = 100;

  private static final int GAP = 2;

  private final Console console;
  private final int[] widths;
  private final TableCells page;
  private final TableCells oneRow;
  private final OutBuffer lines = new OutBuffer();
  private int pageRows;
  private long pageWidth;
  private boolean anyRow;

  TablePrinter(List<String> names, Console console) {
    this.console = console;
    widths = new int[names.size()];
    page = new TableCells(names.size());
    oneRow = new TableCells(names.size());
    page.add(names);
    measureRow(page, 0);
  }

  @Override
  public void row(List<? extends @Nullable Object> values) {
    oneRow.add(values);
    take(oneRow);
  }

  @Override
  public RowSink newSink() {
    TableCells cells = new TableCells(widths.length);
    return new RowSink() {
      @Override
      public void accept(Rows rows) {
        cells.add(rows);
      }

      @Override
      public boolean ordered() {
        return true;
      }

      @Override
      public void commit() {
        take(cells);
      }
    };
  }

  @Override
  public void finish() {
    for (int first = 0; first < page.count; first += widths.length) {
      layOutRow(first);
    }
    page.clear();
    pageRows = 0;
    pageWidth = 0;
    if (lines.size() > 0) {
      console.print(lines);
    }
  }

  @Override
  public void close() {
    if (anyRow) {
      finish();
    }
  }

  /** Moves the rows to the page, and prints it whenever it is full. */
  private void take(TableCells cells) {
    anyRow |= cells.count > 0;
    for (int from = 0, to = 0; from < cells.count; from = to) {
      do {
        measureRow(cells, to);
        to += widths.length;
      } while (to < cells.count && !isFull());
      page.add(cells, from, to);
      if (isFull()) {
        finish();
      }
    }
    cells.clear();
  }

  private boolean isFull() {
    return pageRows > PAGE_ROWS || pageWidth > PAGE_WIDTH;
  }

  private void measureRow(TableCells cells, int first) {
    int rowWidth = 0;
    for (int i = 0; i < widths.length; i++) {
      int width = cells.widths[first + i];
      if (width > widths[i] && width <= WIDEST_COLUMN) {
        widths[i] = width;
      }
      rowWidth += widths[i] + GAP;
    }
    pageRows++;
    pageWidth += Math.max(rowWidth, cells.starts[first + widths.length] - cells.starts[first]);
  }

  /** Spaces are owed until some text follows, so that no line ends in them. */
  private void layOutRow(int first) {
    int owed = 0;
    for (int i = 0; i < widths.length; i++) {
      int start = page.starts[first + i];
      int end = page.starts[first + i + 1];
      int padding = Math.max(0, widths[i] - page.widths[first + i]);
      owed += page.numeric[i] ? padding : 0;
      if (start < end) {
        lines.addSpaces(owed);
        lines.addPadded(page.text.bytes(), start, end);
        owed = 0;
      }
      owed += GAP + (page.numeric[i] ? 0 : padding);
    }
    lines.add('\n');
  }
}
