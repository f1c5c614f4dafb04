package dev.linewise.internal.query.filter;

import static java.util.Objects.requireNonNull;

import dev.linewise.internal.column.Batch;
import dev.linewise.internal.problem.Problem;
import dev.linewise.internal.problem.Texts;
import java.math.BigDecimal;

/**
 * Compares a column with digits that start with a zero, as text. A cell that equals them only as a
 * number may or may not be meant.
 */
final class CodeComparison implements RowPredicate {
  private final Filter.Word code;
  private final Operand operand;
  private final RowPredicate asText;
  private final RowPredicate equalAsNumber;
  private int[] equal = {};

  CodeComparison(Filter.Word code, Operand operand, RowPredicate asText) {
    this.code = code;
    this.operand = operand;
    this.asText = asText;
    equalAsNumber =
        new NumberComparison(
            new Filter.Numeric(code.field(), Filter.Op.EQUAL, new BigDecimal(code.value())),
            operand);
  }

  @Override
  public int keep(Batch batch, int[] rows, int count) {
    equal = equal.length < count ? new int[rows.length] : equal;
    System.arraycopy(rows, 0, equal, 0, count);
    for (int i = 0, found = equalAsNumber.keep(batch, equal, count); i < found; i++) {
      String cell = requireNonNull(operand.column().string(batch, equal[i]));
      if (!cell.equals(code.value())) {
        batch.reject(
            equal[i],
            Problem.ambiguous(
                    Texts.quoted(cell) + " equals " + code.value() + " only as a number",
                    "write '%s' in single quotes to compare text, or drop the zero to compare numbers",
                    code.value())
                .in(operand.name(), null));
        break;
      }
    }
    return asText.keep(batch, rows, count);
  }
}
