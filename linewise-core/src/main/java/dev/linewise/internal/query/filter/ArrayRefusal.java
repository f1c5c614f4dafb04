package dev.linewise.internal.query.filter;

import dev.linewise.internal.column.Batch;
import dev.linewise.internal.column.Column;
import dev.linewise.internal.column.ValueKind;
import dev.linewise.internal.problem.Problem;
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
  static RowPredicate around(RowPredicate comparison, Operand operand, String value) {
    return operand.name().contains("[*]") && !value.startsWith("[")
        ? new ArrayRefusal(operand.name(), operand.column(), comparison)
        : comparison;
  }

  @Override
  public int keep(Batch batch, int[] rows, int count) {
    for (int i = 0; i < count; i++) {
      int row = rows[i];
      if (column.starts[row] != column.ends[row] && column.kind(row) == ValueKind.ARRAY) {
        batch.reject(
            row,
            Problem.ambiguous(
                "where compares the array " + Texts.quoted(field) + " with one value",
                "search it with ~, or leave out [*] and set {explode=%s} to test each value",
                field.substring(0, field.lastIndexOf("[*]")).replace("[*]", "")));
        return comparison.keep(batch, rows, i);
      }
    }
    return comparison.keep(batch, rows, count);
  }
}
