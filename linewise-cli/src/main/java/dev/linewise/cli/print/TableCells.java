package dev.linewise.cli.print;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.linewise.internal.bytes.RawText;
import dev.linewise.internal.bytes.Words;
import dev.linewise.internal.column.Batch;
import dev.linewise.internal.column.Column;
import dev.linewise.internal.op.write.Numeral;
import dev.linewise.internal.op.write.OutBuffer;
import dev.linewise.internal.op.write.OutputTexts;
import dev.linewise.internal.problem.Texts;
import java.util.Arrays;
import java.util.List;
import org.jline.utils.WCWidth;
import org.jspecify.annotations.Nullable;

/** Rows of a table, cell after cell, as the bytes to show and their width on a terminal. */
final class TableCells {
  private static final String MISSING = "NULL";

  /** Whether each column has held a number. */
  final boolean[] numeric;

  final OutBuffer text = new OutBuffer();

  /** Cell {@code i} is the text from {@code starts[i]} up to {@code starts[i + 1]}. */
  int[] starts = new int[64];

  int[] widths = new int[64];
  int count;

  TableCells(int columns) {
    numeric = new boolean[columns];
  }

  void clear() {
    text.clear();
    count = 0;
  }

  /** Adds a row of strings, longs, numerals, and nulls for missing values. */
  void add(List<? extends @Nullable Object> row) {
    for (int i = 0; i < numeric.length; i++) {
      Object value = row.get(i);
      numeric[i] |= Numeral.isNumber(value);
      add(value == null ? MISSING : value.toString());
    }
  }

  /** Adds the rows of a batch from index {@code from} up to {@code to}. */
  void add(Batch batch, OutputTexts texts, int from, int to) {
    Column[] columns = new Column[numeric.length];
    for (int i = 0; i < columns.length; i++) {
      columns[i] = texts.column(i);
      numeric[i] |= columns[i].numeric;
    }
    for (int row = from; row < to; row++) {
      for (Column column : columns) {
        add(batch.bytes(), column, row);
      }
    }
  }

  /** Adds the cells of another from index {@code from} up to {@code to}. */
  void add(TableCells other, int from, int to) {
    reserve(to - from);
    int moved = text.size() - other.starts[from];
    text.add(other.text.bytes(), other.starts[from], other.starts[to]);
    System.arraycopy(other.widths, from, widths, count, to - from);
    for (int cell = from; cell < to; cell++) {
      starts[++count] = other.starts[cell + 1] + moved;
    }
    for (int i = 0; i < numeric.length; i++) {
      numeric[i] |= other.numeric[i];
    }
  }

  private void add(byte[] bytes, Column column, int row) {
    if (column.numeric) {
      text.addNumber(column.numbers[row]);
    } else if (column.isMissing(row)) {
      add(MISSING);
      return;
    } else if (Words.isPrintable(bytes, column.starts[row], column.ends[row])) {
      text.addPadded(bytes, column.starts[row], column.ends[row]);
    } else {
      add(RawText.decode(bytes, column.starts[row], column.ends[row]));
      return;
    }
    endCell(text.size() - starts[count]);
  }

  private void add(String value) {
    String shown = Texts.printable(value);
    byte[] bytes = shown.getBytes(UTF_8);
    text.add(bytes, 0, bytes.length);
    int width = 0;
    for (int at = 0; at < shown.length(); ) {
      int character = shown.codePointAt(at);
      width += character < 0x80 ? 1 : Math.max(0, WCWidth.wcwidth(character));
      at += Character.charCount(character);
    }
    endCell(width);
  }

  private void endCell(int width) {
    reserve(1);
    widths[count] = width;
    starts[++count] = text.size();
  }

  private void reserve(int more) {
    if (count + more >= starts.length) {
      starts = Arrays.copyOf(starts, count + more + count / 2 + 1);
      widths = Arrays.copyOf(widths, starts.length);
    }
  }
}
