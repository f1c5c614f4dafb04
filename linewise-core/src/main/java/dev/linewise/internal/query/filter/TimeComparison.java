package dev.linewise.internal.query.filter;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.column.Batch;
import dev.linewise.internal.column.Column;
import dev.linewise.internal.column.time.Reading;
import dev.linewise.internal.column.time.TimeParser;
import dev.linewise.internal.column.value.TimeVector;
import dev.linewise.internal.column.value.Type;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/** Compares a column with a date or timestamp, since text in a pattern does not sort by time. */
final class TimeComparison implements RowPredicate {
  private final Filter.Op op;
  private final Column column;
  private final TimeVector cells;
  private final Reading value;

  private TimeComparison(Filter.Op op, Operand operand, Reading value) {
    this.op = op;
    this.value = value;
    column = operand.column();
    cells = (TimeVector) operand.newVector(Type.MOMENT);
  }

  /** Null if the condition's value is no date or timestamp. */
  static @Nullable TimeComparison of(Filter.Word condition, Operand operand) {
    TimeParser times = operand.conversion().newTimeParser();
    byte[] text = condition.value().getBytes(UTF_8);
    return times.hasPattern() && times.readAny(Bytes.padded(text), 0, text.length)
        ? new TimeComparison(condition.op(), operand, times.reading)
        : null;
  }

  @Override
  public int keep(Batch batch, int[] rows, int count) {
    cells.open(batch, column, count);
    int kept = 0;
    for (int i = 0; i < count; i++) {
      int row = rows[i];
      rows[kept] = row;
      kept += fits(row) ? 1 : 0;
    }
    return kept;
  }

  private boolean fits(int row) {
    if (!cells.settle(row)) {
      if (op.needsOrder()) {
        cells.refuse(row, cells.problem());
      }
      return op == Filter.Op.NOT_EQUAL;
    }
    if (cells.isNull(row)) {
      return false;
    }
    ZoneId zone = value.zone;
    long ahead =
        zone == null || cells.offset(row) == TimeVector.NO_ZONE
            ? 0
            : cells.offset(row) - Reading.offsetAt(value.clockSecond(), zone);
    int order = Long.compare(cells.getLong(row) - ahead, value.clockSecond());
    return op.holds(order != 0 ? order : cells.nanos(row) - value.nanos);
  }
}
