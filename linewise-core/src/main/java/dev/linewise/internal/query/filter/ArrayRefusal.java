package dev.linewise.internal.query.filter;

import dev.linewise.internal.column.Batch;
import dev.linewise.internal.column.Column;
import dev.linewise.internal.column.ValueKind;
import dev.linewise.internal.problem.Texts;

/** Stops a comparison of one value with the array that {@code [*]} makes, which nothing fits. */
final class ArrayRefusal implements RowPredicate {
  private final String field;
  private final Column column;
  private final RowPredicate comparison;

  private ArrayRefusal(String field, Column column, RowPredicate comparison) {
    this.field = field;
    this.column = column;
    this.comparison = comparison;
  }

  /** The comparison itself, if its field makes no array or its value may be one. */
  static RowPredicate around(RowPredicate comparison, String field, String value, Column column) {
    return field.contains("[*]") && !value.startsWith("[")
        ? new ArrayRefusal(field, column, comparison)
        : comparison;
  }

  @Override
  public int keep(Batch batch, int[] rows, int count) {
    for (int i = 0; i < count; i++) {
      int row = rows[i];
      if (column.starts[row] != column.ends[row] && column.kind(row) == ValueKind.ARRAY) {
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
