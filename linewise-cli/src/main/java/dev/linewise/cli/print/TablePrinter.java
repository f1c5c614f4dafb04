package dev.linewise.cli.print;

import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.bytes.Texts;
import dev.linewise.internal.format.Batch;
import dev.linewise.internal.format.Column;
import dev.linewise.internal.output.Numeral;
import dev.linewise.internal.output.OutBuffer;
import dev.linewise.internal.read.RowSink;
import dev.linewise.internal.read.Rows;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jline.utils.WCWidth;
import org.jspecify.annotations.Nullable;

/**
 * Prints rows for people, in columns that line up. It holds back a page of rows to measure them, so
 * a column may widen between pages.
 */
final class TablePrinter implements Printer {
  private static final int PAGE_ROWS = 10_000;
  private static final int PAGE_WIDTH = 1 << 20;

  /** A wider cell pushes the rest of its own row aside, not that of every row. */
  private static final int WIDEST_COLUMN = 100;

  private static final String MISSING = "NULL";

  private record Cell(String text, int width, boolean number) {
    static Cell of(@Nullable Object value) {
      String text = value == null ? MISSING : Texts.printable(value.toString());
      return new Cell(text, displayWidth(text), Numeral.isNumber(value));
    }
  }

  private final Console console;
  private final int[] widths;
  private final boolean[] numbers;
  private final List<Cell[]> page = new ArrayList<>();
  private long pageWidth;
  private boolean anyRow;

  TablePrinter(List<String> names, Console console) {
    this.console = console;
    widths = new int[names.size()];
    numbers = new boolean[names.size()];
    hold(cells(names));
  }

  @Override
  public void row(List<? extends @Nullable Object> values) {
    add(cells(values));
  }

  @Override
  public RowSink newSink() {
    return new Sink();
  }

  @Override
  public void finish() {
    StringBuilder text = new StringBuilder();
    for (Cell[] row : page) {
      int owed = 0;
      for (int i = 0; i < row.length; i++) {
        int padding = Math.max(0, widths[i] - row[i].width);
        owed += numbers[i] ? padding : 0;
        if (!row[i].text.isEmpty()) {
          text.append(" ".repeat(owed)).append(row[i].text);
          owed = 0;
        }
        owed += 2 + (numbers[i] ? 0 : padding);
      }
      text.append('\n');
    }
    page.clear();
    pageWidth = 0;
    if (!text.isEmpty()) {
      console.print(text.toString());
    }
  }

  @Override
  public void close() {
    if (anyRow) {
      finish();
    }
  }

  private void add(Cell[] row) {
    anyRow = true;
    hold(row);
    if (page.size() > PAGE_ROWS || pageWidth > PAGE_WIDTH) {
      finish();
    }
  }

  private void hold(Cell[] row) {
    page.add(row);
    for (int i = 0; i < row.length; i++) {
      widths[i] = Math.max(widths[i], row[i].width > WIDEST_COLUMN ? 0 : row[i].width);
      numbers[i] |= row[i].number;
      pageWidth += Math.max(widths[i], row[i].text.length()) + 2;
    }
  }

  private static Cell[] cells(List<? extends @Nullable Object> values) {
    Cell[] cells = new Cell[values.size()];
    for (int i = 0; i < cells.length; i++) {
      cells[i] = Cell.of(values.get(i));
    }
    return cells;
  }

  private static int displayWidth(String text) {
    int width = 0;
    for (int at = 0; at < text.length(); ) {
      int character = text.codePointAt(at);
      width += character < 0x80 ? 1 : Math.max(0, WCWidth.wcwidth(character));
      at += Character.charCount(character);
    }
    return width;
  }

  /** Keeps a block's values as bytes until its turn, since a block may hold a million rows. */
  private final class Sink implements RowSink {
    private final OutBuffer values = new OutBuffer();
    private final boolean[] numeric = new boolean[widths.length];
    private int[] lengths = {};
    private int count;

    @Override
    public void accept(Rows rows) {
      Batch batch = rows.batch();
      int needed = count + batch.size() * numeric.length;
      lengths = needed > lengths.length ? Arrays.copyOf(lengths, needed) : lengths;
      for (int record = 0; record < batch.size(); record++) {
        for (int i = 0; i < numeric.length && !batch.isRejected(record); i++) {
          Column column = rows.column(i);
          int before = values.size();
          numeric[i] = column.numeric;
          if (column.numeric) {
            values.addNumber(column.numbers[record]);
          } else if (!column.isMissing(record)) {
            values.add(batch.bytes(), column.starts[record], column.ends[record]);
          }
          lengths[count++] = column.isMissing(record) ? -1 : values.size() - before;
        }
      }
    }

    @Override
    public boolean ordered() {
      return true;
    }

    @Override
    public void commit() {
      for (int cell = 0, at = 0; cell < count; ) {
        Cell[] row = new Cell[numeric.length];
        for (int i = 0; i < row.length; i++) {
          int length = lengths[cell++];
          String text = length < 0 ? null : Bytes.string(values.bytes(), at, at + length);
          row[i] = Cell.of(numeric[i] && text != null ? new Numeral(text) : text);
          at += Math.max(0, length);
        }
        add(row);
      }
      count = 0;
      values.clear();
    }
  }
}
