package dev.linewise.internal.query.filter;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.linewise.ReadOptions;
import dev.linewise.internal.bytes.Words;
import dev.linewise.internal.column.Batch;
import dev.linewise.internal.column.Column;
import dev.linewise.internal.column.time.Moment;
import dev.linewise.internal.column.time.TimeParser;
import dev.linewise.internal.column.value.Typing;
import dev.linewise.internal.problem.Texts;
import java.time.ZoneOffset;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Compares a column with a date or timestamp, since text in a pattern does not sort by time. */
final class TimeComparison implements RowPredicate {
  private final Filter.Op op;
  private final Column column;
  private final TimeParser times;
  private final Moment value;

  private TimeComparison(Filter.Op op, Column column, TimeParser times, Moment value) {
    this.op = op;
    this.column = column;
    this.times = times;
    this.value = value;
  }

  /** Null if the condition's value is no date or timestamp. */
  static @Nullable TimeComparison of(Filter.Word condition, Column column, ReadOptions options) {
    TimeParser times = new TimeParser(options, ZoneOffset.UTC, Typing.EXACT);
    byte[] text = condition.value().getBytes(UTF_8);
    Moment value = times.moment(Arrays.copyOf(text, text.length + Words.PADDING), 0, text.length);
    return value == null ? null : new TimeComparison(condition.op(), column, times, value);
  }

  @Override
  public int keep(Batch batch, int[] rows, int count) {
    int kept = 0;
    for (int i = 0; i < count; i++) {
      int row = rows[i];
      rows[kept] = row;
      kept += fits(batch, row) ? 1 : 0;
    }
    return kept;
  }

  private boolean fits(Batch batch, int row) {
    if (column.numeric || column.starts[row] == column.ends[row]) {
      return false;
    }
    Moment cell = times.moment(batch.bytes(), column.starts[row], column.ends[row]);
    if (cell != null) {
      return op.holds(cell.compareWith(value));
    }
    if (op.needsOrder()) {
      batch.reject(
          row,
          Texts.quoted(String.valueOf(column.string(batch, row)))
              + " fits neither date-format nor timestamp-format; correct the pattern, or set"
              + " missing if it means no value");
    }
    return op == Filter.Op.NOT_EQUAL;
  }
}
