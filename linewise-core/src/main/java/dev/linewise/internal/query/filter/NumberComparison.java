package dev.linewise.internal.query.filter;

import dev.linewise.internal.column.Batch;
import dev.linewise.internal.column.Column;
import dev.linewise.internal.column.number.Numbers;
import dev.linewise.internal.column.value.NumberVector;
import dev.linewise.internal.column.value.ParsedVector;
import dev.linewise.internal.column.value.Type;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** Compares a column with a number, exactly. */
final class NumberComparison implements RowPredicate {
  private static final BigDecimal FAR = BigDecimal.valueOf(Long.MAX_VALUE - 1);

  private final Filter.Numeric condition;
  private final Column column;
  private final NumberVector values;

  /** The number as a long, for positions and for values at the common scale. */
  private final Bound whole;

  private final Bound common;

  /** 1 or 0 for whether a value fits that is less than, equal to and greater than the number. */
  private final int[] fits = new int[3];

  /** The longs next to a number, which are the same if it is one. */
  private record Bound(long floor, long ceiling) {
    static Bound of(BigDecimal number) {
      BigDecimal near = number.min(FAR).max(FAR.negate());
      return new Bound(
          near.setScale(0, RoundingMode.FLOOR).longValue(),
          near.setScale(0, RoundingMode.CEILING).longValue());
    }

    /** An index into {@link #fits}. */
    int compare(long value) {
      return (value >= ceiling ? 1 : 0) + (value > floor ? 1 : 0);
    }
  }

  NumberComparison(Filter.Numeric condition, Operand operand) {
    this.condition = condition;
    column = operand.column();
    values = (NumberVector) operand.newVector(Type.NUMBER);
    whole = Bound.of(condition.value());
    common = Bound.of(condition.value().movePointRight(Numbers.COMMON_SCALE));
    for (int i = 0; i < fits.length; i++) {
      fits[i] = condition.op().holds(i - 1) ? 1 : 0;
    }
  }

  @Override
  public int keep(Batch batch, int[] rows, int listed) {
    int count = RowPredicate.stillIn(batch, rows, listed);
    if (!column.numeric) {
      values.open(batch, column, count);
    }
    long[] words = column.numeric ? column.numbers : values.common();
    Bound bound = column.numeric ? whole : common;
    int kept = 0;
    for (int i = 0; i < count; i++) {
      int row = rows[i];
      rows[kept] = row;
      kept +=
          words[row] == ParsedVector.UNUSUAL ? testUnusual(row) : fits[bound.compare(words[row])];
    }
    return kept;
  }

  private int testUnusual(int row) {
    if (values.settle(row)) {
      long word = values.getLong(row);
      return values.isNull(row)
          ? 0
          : fits[
              word != ParsedVector.UNUSUAL
                  ? common.compare(word)
                  : Integer.signum(values.value(row).compareTo(condition.value())) + 1];
    }
    if (values.isAmbiguous() || condition.op().needsOrder()) {
      values.refuse(row, values.problem());
    }
    return condition.op() == Filter.Op.NOT_EQUAL ? 1 : 0;
  }
}
