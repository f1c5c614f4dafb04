package dev.linewise.internal.query;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.linewise.internal.column.Batch;
import dev.linewise.internal.column.Column;
import dev.linewise.internal.column.FieldNames;
import dev.linewise.internal.query.input.InputFile;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Fills the columns that every record has, such as {@code _line}. */
final class BuiltInColumns {
  private BuiltInColumns() {}

  /** Any name that is not built in gives a column of missing values. */
  static void fill(String name, InputFile file, Batch batch, Column column) {
    switch (name) {
      case FieldNames.TEXT -> {
        column.starts = batch.frames().starts;
        column.ends = batch.frames().ends;
      }
      case FieldNames.FILE -> fillConstant(batch, column, file.name());
      case FieldNames.INPUT -> fillConstant(batch, column, file.input());
      case FieldNames.LINE, FieldNames.END_LINE, FieldNames.OFFSET ->
          fillPlaces(batch, column, name);
      case FieldNames.RECORD -> fillNumbers(batch, column, 0);
      case FieldNames.ROW -> fillNumbers(batch, column, file.rowsBefore());
      case FieldNames.ERROR -> fillErrors(batch, column);
      default -> fillConstant(batch, column, null);
    }
  }

  /** Puts a text behind the batch's bytes, and makes it a row's value. */
  static void set(Batch batch, Column column, int row, String value) {
    byte[] bytes = value.getBytes(UTF_8);
    column.set(row, batch.free(), batch.free() + bytes.length);
    batch.append(bytes, 0, bytes.length);
  }

  private static void fillConstant(Batch batch, Column column, @Nullable String value) {
    column.reserveSlices(batch.size() + 1);
    if (value == null) {
      column.setMissing(0);
    } else {
      set(batch, column, 0, value);
    }
    Arrays.fill(column.starts, 0, batch.size(), column.starts[0]);
    Arrays.fill(column.ends, 0, batch.size(), column.ends[0]);
  }

  private static void fillErrors(Batch batch, Column column) {
    fillConstant(batch, column, null);
    for (int row = batch.nextRejected(0); row < batch.size(); row = batch.nextRejected(row + 1)) {
      if (batch.isSelected(row)) {
        set(batch, column, row, requireNonNull(batch.reason(row)));
      }
    }
  }

  private static void fillNumbers(Batch batch, Column column, long before) {
    int size = batch.size();
    column.reserveNumbers(size);
    long[] numbers = column.numbers;
    for (int i = 0; i < size; i++) {
      numbers[i] = before + batch.number(i);
    }
  }

  private static void countFrom(long first, long[] numbers, int size) {
    long next = first;
    for (int i = 0; i < size; i++) {
      numbers[i] = next++;
    }
  }

  private static void fillPlaces(Batch batch, Column column, String name) {
    int size = batch.size();
    column.reserveNumbers(size);
    long[] numbers = column.numbers;
    switch (name) {
      case FieldNames.LINE -> {
        if (batch.hasConsecutiveLines() && size > 0) {
          countFrom(batch.line(0), numbers, size);
          return;
        }
        for (int i = 0; i < size; i++) {
          numbers[i] = batch.line(i);
        }
      }
      case FieldNames.END_LINE -> {
        for (int i = 0; i < size; i++) {
          numbers[i] = batch.endLine(i);
        }
      }
      default -> {
        for (int i = 0; i < size; i++) {
          numbers[i] = batch.offset(i);
        }
      }
    }
  }
}
