package dev.linewise.internal.query.filter;

import dev.linewise.internal.column.Batch;
import dev.linewise.internal.column.Column;
import dev.linewise.internal.column.time.Reading;
import dev.linewise.internal.column.time.ZoneOffsets;
import dev.linewise.internal.column.value.TimeVector;
import dev.linewise.internal.column.value.Type;
import dev.linewise.internal.problem.Problem;
import dev.linewise.internal.problem.Texts;
import java.time.ZoneId;
import java.time.ZoneOffset;

/**
 * Compares a column with a timestamp, or with a date, which is that whole day. If the value has a
 * zone, both are instants. Otherwise it is compared with what each cell's clock shows.
 */
final class TimeComparison implements RowPredicate {
  private final Filter.Op op;
  private final Column column;
  private final TimeVector cells;
  private final boolean byInstant;

  // The value's first and last moment.
  private final long firstSecond;
  private final long lastSecond;
  private final int firstNanos;
  private final int lastNanos;

  TimeComparison(Filter.Op op, Operand operand, Reading value) {
    this.op = op;
    column = operand.column();
    cells = (TimeVector) operand.newVector(Type.MOMENT);
    ZoneId zone = value.zone != null ? value.zone : operand.conversion().notation().times().zone();
    byInstant = zone != null;
    ZoneOffsets offsets = new ZoneOffsets(zone != null ? zone : ZoneOffset.UTC);
    long clock = value.clockSecond();
    long nextDay = clock + Reading.DAY_SECONDS;
    firstSecond = clock - offsets.atClock(clock);
    lastSecond = value.hasTime ? firstSecond : nextDay - offsets.atClock(nextDay) - 1;
    firstNanos = value.nanos;
    lastNanos = value.hasTime ? value.nanos : Integer.MAX_VALUE;
  }

  @Override
  public int keep(Batch batch, int[] rows, int listed) {
    int count = RowPredicate.stillIn(batch, rows, listed);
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
      cells.refuse(row, cells.problem());
      return false;
    }
    if (cells.isNull(row)) {
      return false;
    }
    int offset = byInstant ? cells.settledOffset(row) : 0;
    if (offset == TimeVector.NO_ZONE) {
      cells.refuse(
          row,
          Problem.ambiguous(
              Texts.quoted(cells.text(row)) + " names no time zone, but the time in where does",
              "set {time-zone} to the zone that it is in, such as Europe/Oslo or UTC"));
      return false;
    }
    long second = cells.getLong(row) - offset;
    boolean before =
        second < firstSecond || (second == firstSecond && cells.nanos(row) < firstNanos);
    boolean after = second > lastSecond || (second == lastSecond && cells.nanos(row) > lastNanos);
    return op.holds(before ? -1 : after ? 1 : 0);
  }
}
