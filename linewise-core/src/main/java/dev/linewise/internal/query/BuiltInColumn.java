package dev.linewise.internal.query;

import static java.util.Objects.requireNonNull;

import dev.linewise.Option;
import dev.linewise.internal.column.Batch;
import dev.linewise.internal.column.Column;
import dev.linewise.internal.column.FieldNames;
import dev.linewise.internal.column.Frames;
import dev.linewise.internal.query.input.InputFile;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The columns that every record has, such as {@code _line}. */
public enum BuiltInColumn implements FieldSource {
  FILE(FieldNames.FILE),
  INPUT(FieldNames.INPUT),
  LINE(FieldNames.LINE),
  END_LINE(FieldNames.END_LINE),
  RECORD(FieldNames.RECORD),
  ROW(FieldNames.ROW),
  OFFSET(FieldNames.OFFSET),
  TEXT(FieldNames.TEXT),
  ERROR(FieldNames.ERROR);

  private final String columnName;

  BuiltInColumn(String columnName) {
    this.columnName = columnName;
  }

  /** Null if there is none of this name. */
  static @Nullable BuiltInColumn named(String name) {
    for (BuiltInColumn column : values()) {
      if (column.columnName.equals(name)) {
        return column;
      }
    }
    return null;
  }

  public String columnName() {
    return columnName;
  }

  /** Whether it takes counting all the lines or records above. */
  public boolean isCounted() {
    return this == LINE || this == END_LINE || this == RECORD || this == ROW;
  }

  void fill(InputFile file, Batch batch, Column column) {
    switch (this) {
      case FILE -> fillConstant(batch, column, file.name());
      case INPUT -> fillConstant(batch, column, file.input());
      case TEXT -> fillTexts(file, batch, column);
      case ERROR -> fillErrors(file, batch, column);
      case LINE, END_LINE, RECORD, ROW, OFFSET -> {
        column.reserveNumbers(batch.size());
        fillNumbers(file, batch, column.numbers, batch.size());
      }
    }
  }

  /** Null makes every value missing. */
  static void fillConstant(Batch batch, Column column, @Nullable String value) {
    column.reserveSlices(batch.size() + 1);
    if (value == null) {
      column.setMissing(0);
    } else {
      column.set(batch, 0, value);
    }
    Arrays.fill(column.starts, 0, batch.size(), column.starts[0]);
    Arrays.fill(column.ends, 0, batch.size(), column.ends[0]);
  }

  /** The column shares the batch's arrays, unless some of its texts may be changed. */
  private static void fillTexts(InputFile file, Batch batch, Column column) {
    Frames frames = batch.frames();
    if (!batch.keepsBadRecords() && !file.options().isSet(Option.MISSING)) {
      column.starts = frames.starts;
      column.ends = frames.ends;
      return;
    }
    column.reserveSlices(batch.size());
    System.arraycopy(frames.starts, 0, column.starts, 0, batch.size());
    System.arraycopy(frames.ends, 0, column.ends, 0, batch.size());
    // A kept record may be bad for bytes that are not UTF-8, which are replaced.
    for (int row = batch.nextRejected(0); row < batch.size(); row = batch.nextRejected(row + 1)) {
      if (batch.isSelected(row) && !file.options().hasRawCharset()) {
        column.set(batch, row, batch.text(row));
      }
    }
  }

  private static void fillErrors(InputFile file, Batch batch, Column column) {
    fillConstant(batch, column, null);
    for (int row = batch.nextRejected(0); row < batch.size(); row = batch.nextRejected(row + 1)) {
      if (batch.isSelected(row)) {
        column.set(batch, row, requireNonNull(batch.problem(row)).worded(file.optionSyntax()));
      }
    }
  }

  private void fillNumbers(InputFile file, Batch batch, long[] numbers, int size) {
    if (this == LINE && batch.hasConsecutiveLines() && size > 0) {
      countFrom(batch.line(0), numbers, size);
    } else if (this == LINE) {
      for (int i = 0; i < size; i++) {
        numbers[i] = batch.line(i);
      }
    } else if (this == RECORD || this == ROW) {
      long before = this == ROW ? file.rowsBefore() : 0;
      for (int i = 0; i < size; i++) {
        numbers[i] = before + batch.number(i);
      }
    } else {
      for (int i = 0; i < size; i++) {
        numbers[i] = this == OFFSET ? batch.offset(i) : batch.endLine(i);
      }
    }
  }

  private static void countFrom(long first, long[] numbers, int size) {
    long next = first;
    for (int i = 0; i < size; i++) {
      numbers[i] = next++;
    }
  }
}
