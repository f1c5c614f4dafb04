package dev.linewise.internal.filter;

import dev.linewise.internal.format.Batch;
import dev.linewise.internal.format.Column;
import dev.linewise.internal.format.Kind;
import dev.linewise.internal.message.Texts;

/** Stops a comparison of one value with the array that {@code [*]} makes, which nothing fits. */
final class ArrayRefusal implements RowTest {
  private final String field;
  private final Column column;
  private final RowTest comparison;

  private ArrayRefusal(String field, Column column, RowTest comparison) {
    this.field = field;
    this.column = column;
    this.comparison = comparison;
  }

  /** The comparison itself, if its field makes no array or its value may be one. */
  static RowTest around(RowTest comparison, String field, String value, Column column) {
    return field.contains("[*]") && !value.startsWith("[")
        ? new ArrayRefusal(field, column, comparison)
        : comparison;
  }

  @Override
  public int keep(Batch batch, int[] rows, int count) {
    for (int i = 0; i < count; i++) {
      int row = rows[i];
      if (column.starts[row] != column.ends[row] && column.kind(row) == Kind.ARRAY) {
        batch.fail(
            row,
            "where compares the array "
                + Texts.quoted(field)
                + " with one value; search it with ~, or leave out [*] and set explode="
                + field.substring(0, field.lastIndexOf("[*]")).replace("[*]", "")
                + " to test each value");
        return comparison.keep(batch, rows, i);
      }
    }
    return comparison.keep(batch, rows, count);
  }
}
