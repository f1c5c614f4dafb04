package dev.linewise.internal.query.filter;

import static java.util.Objects.requireNonNull;

import dev.linewise.internal.column.Batch;
import dev.linewise.internal.column.Column;
import dev.linewise.internal.column.number.Numbers;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** Compares a column with a number, exactly. */
final class NumberComparison implements RowPredicate {
  private static final BigDecimal FAR = BigDecimal.valueOf(Long.MAX_VALUE - 1);

  private final Filter.Numeric condition;
  private final Column column;
  private final Numbers numbers;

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

  NumberComparison(Filter.Numeric condition, Column column, Numbers numbers) {
    this.condition = condition;
    this.column = column;
    this.numbers = numbers;
    whole = Bound.of(condition.value());
    common = Bound.of(condition.value().movePointRight(Numbers.COMMON_SCALE));
    for (int i = 0; i < fits.length; i++) {
      fits[i] = condition.op().holds(i - 1) ? 1 : 0;
    }
  }

  @Override
  public int keep(Batch batch, int[] rows, int count) {
    int kept = 0;
    for (int i = 0; i < count; i++) {
      int row = rows[i];
      rows[kept] = row;
      kept += column.numeric ? fits[whole.compare(column.numbers[row])] : testText(batch, row);
    }
    return kept;
  }

  private int testText(Batch batch, int row) {
    int start = column.starts[row];
    int end = column.ends[row];
    if (start == end) {
      return 0;
    }
    long value = numbers.parseCommon(batch.bytes(), start, end);
    return value == Numbers.UNCOMMON ? testAny(batch, row) : fits[common.compare(value)];
  }

  private int testAny(Batch batch, int row) {
    Numbers.Kind kind = numbers.parse(batch.bytes(), column.starts[row], column.ends[row]);
    if (kind == Numbers.Kind.EMPTY) {
      return 0;
    }
    if (kind != Numbers.Kind.INVALID) {
      return fits[Integer.signum(numbers.value().compareTo(condition.value())) + 1];
    }
    if (numbers.isAmbiguous()) {
      batch.fail(row, numbers.reason(requireNonNull(column.string(batch, row))));
    } else if (condition.op().needsOrder()) {
      batch.reject(row, numbers.reason(requireNonNull(column.string(batch, row))));
    }
    return condition.op() == Filter.Op.NOT_EQUAL ? 1 : 0;
  }
}
