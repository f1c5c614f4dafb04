package dev.linewise.cli.print;

import dev.linewise.DataException;
import dev.linewise.internal.column.Batch;
import dev.linewise.internal.op.write.OutBuffer;
import dev.linewise.internal.op.write.OutputColumn;
import dev.linewise.internal.op.write.OutputTexts;
import dev.linewise.internal.query.Rows;
import java.util.List;
import java.util.Timer;
import java.util.TimerTask;
import org.jspecify.annotations.Nullable;

/**
 * Prints rows for people, in columns that line up. It holds back a page of rows to measure them, so
 * a column may widen between pages. Threads prepare cells side by side, and take turns to lay them
 * out, so pages are the same however the input was split.
 */
final class TablePrinter implements Printer, RecordPrinter {
  private static final int PAGE_ROWS = 10_000;
  private static final int PAGE_WIDTH = 1 << 20;

  /** A wider cell pushes the rest of its own row aside, not that of every row. */
  private static final int WIDEST_COLUMN = 100;

  private static final int GAP = 2;

  /** How long rows from a pipe wait for others to be measured with. */
  private static final long PAUSE_MILLIS = 150;

  private final List<OutputColumn> columns;
  private final Console console;
  private final int[] widths;
  private final TableCells page;
  private final TableCells oneRow;
  private final OutBuffer lines = new OutBuffer();
  private int pageRows;
  private long pageWidth;
  private long pagesPrinted;
  private boolean anyRow;
  private @Nullable Timer flusher;

  TablePrinter(List<OutputColumn> columns, Console console) {
    List<String> names = OutputColumn.names(columns);
    this.columns = columns;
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
  public Sink newSink() {
    TableCells cells = new TableCells(widths.length);
    OutputTexts texts = new OutputTexts(columns);
    return new Sink() {
      @Override
      public void accept(Rows rows) {
        Batch batch = rows.batch();
        texts.open(rows);
        for (int from = batch.nextSelected(0), to;
            from < batch.size();
            from = batch.nextSelected(to)) {
          to = batch.nextUnselected(from);
          cells.add(batch, texts, from, to);
        }
      }

      @Override
      public Runnable hold(Rows rows, int row) {
        TableCells one = new TableCells(widths.length);
        texts.open(rows);
        one.add(rows.batch(), texts, row, row + 1);
        return () -> take(one);
      }

      @Override
      public void commit() {
        take(cells);
      }
    };
  }

  @Override
  public synchronized void expectPauses() {
    flusher = new Timer("linewise-table", true);
    flusher.schedule(new Flush(), PAUSE_MILLIS, PAUSE_MILLIS);
  }

  @Override
  public synchronized void finish() {
    for (int first = 0; first < page.count; first += widths.length) {
      layOutRow(first);
    }
    page.clear();
    pagesPrinted++;
    pageRows = 0;
    pageWidth = 0;
    if (lines.size() > 0) {
      console.print(lines);
    }
  }

  @Override
  public synchronized void close() {
    if (flusher != null) {
      flusher.cancel();
    }
    if (anyRow) {
      finish();
    }
  }

  /** Moves the rows to the page, and prints it whenever it is full. */
  private synchronized void take(TableCells cells) {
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

  /** Prints a page that has been waiting since the time before. */
  private final class Flush extends TimerTask {
    private long waiting = -1;

    @Override
    public void run() {
      synchronized (TablePrinter.this) {
        try {
          if (anyRow && waiting == pagesPrinted) {
            finish();
          }
        } catch (Console.Closed | DataException e) {
          cancel(); // The next write meets this again, on a thread that reports it.
        }
        waiting = anyRow && pageRows > 0 ? pagesPrinted : -1;
      }
    }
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
