package dev.linewise.internal.query.contract;

import dev.linewise.internal.bytes.Wire;
import dev.linewise.internal.column.time.DeclaredTimes;
import dev.linewise.internal.column.value.Conversion;
import dev.linewise.internal.column.value.TimeVector;
import dev.linewise.internal.column.value.Type;
import java.time.ZoneOffset;

/**
 * The values of the types of dates and times. As in {@code where}, two with zones compare as
 * instants, and a bound without one is compared with what a clock shows.
 */
final class TimeCells extends OrderedCells {
  private static final long WIDEST_OFFSET = ZoneOffset.MAX.getTotalSeconds();

  private final TimeVector times;

  TimeCells(ContractField field, Conversion conversion) {
    super(field, conversion, field.type == FieldType.DATE ? Type.Kind.DATE : Type.Kind.MOMENT);
    times = (TimeVector) vector;
  }

  @Override
  String described() {
    DeclaredTimes declared = conversion.notation().times().declared();
    return field.type.key() + (declared == null ? "" : " " + declared.described());
  }

  @Override
  Order compare(int row, OrderedCells constant) {
    TimeCells bound = (TimeCells) constant;
    long ahead = times.getLong(row) - bound.times.getLong(0);
    if (bound.offset(0) != TimeVector.NO_ZONE) {
      ahead += bound.offset(0);
      if (offset(row) == TimeVector.NO_ZONE) {
        return Math.abs(ahead) > WIDEST_OFFSET ? Order.of(Long.signum(ahead)) : Order.UNKNOWN;
      }
      ahead -= offset(row);
    }
    return Order.of(ahead != 0 ? Long.signum(ahead) : nanos(row) - bound.nanos(0));
  }

  @Override
  long wordBeyond(int direction, boolean orAt) {
    if (orAt && field.type == FieldType.DATE) {
      return times.getLong(0);
    }
    return times.getLong(0)
        + direction * (offset(0) == TimeVector.NO_ZONE ? 1 : 2 * WIDEST_OFFSET + 1);
  }

  @Override
  void write(int row, Wire.Writer out) {
    int offset = offset(row);
    boolean zoned = offset != TimeVector.NO_ZONE;
    out.number(times.getLong(row) - (zoned ? offset : 0)).number(zoned ? ~nanos(row) : nanos(row));
  }

  private int nanos(int row) {
    return field.type == FieldType.DATE ? 0 : times.nanos(row);
  }

  private int offset(int row) {
    return field.type == FieldType.DATETIME
        ? times.settledOffset(row)
        : field.type == FieldType.TIME ? times.offset(row) : TimeVector.NO_ZONE;
  }
}
