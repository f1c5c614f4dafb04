package dev.linewise.internal.query;

import dev.linewise.internal.column.Batch;
import dev.linewise.internal.column.Column;
import dev.linewise.internal.column.time.IsoText;
import dev.linewise.internal.column.time.TimeBuckets;
import dev.linewise.internal.column.value.Conversion;
import dev.linewise.internal.column.value.Schema;
import dev.linewise.internal.column.value.TimeVector;
import dev.linewise.internal.column.value.Type;
import dev.linewise.internal.column.value.Vector;
import dev.linewise.internal.problem.Problem;
import dev.linewise.internal.problem.Texts;
import java.time.ZoneId;
import java.time.ZoneOffset;

/**
 * Fills the column of a derived key from that of its source. A time bucket is text, with the second
 * at which it starts beside it in {@link Column#numbers}.
 */
final class KeyColumn {
  private final GroupKey key;
  private final Column source;
  private final TimeVector times;
  private final TimeBuckets buckets;
  private final boolean hasZone;

  KeyColumn(GroupKey key, Column source, Conversion conversion) {
    this.key = key;
    this.source = source;
    times = (TimeVector) Vector.of(new Schema.Field(key.field(), Type.MOMENT), conversion);
    ZoneId zone = conversion.notation().times().zone();
    hasZone = zone != null;
    buckets = new TimeBuckets(key.bucketSeconds(), zone != null ? zone : ZoneOffset.UTC);
  }

  /** {@code comparesClocks} says that a filter takes times without regard to their zones. */
  void fill(Batch batch, Column target, boolean comparesClocks) {
    target.reserveNumbers(batch.size());
    if (key.isTimeBucket()) {
      fillBuckets(batch, target, comparesClocks && !hasZone);
      return;
    }
    for (int row = 0; row < batch.size(); row++) {
      target.numbers[row] = key.of(source.numbers[row]);
    }
  }

  private void fillBuckets(Batch batch, Column target, boolean refusesOffsets) {
    target.reserveSlices(batch.size());
    times.open(batch, source, batch.size());
    // Rows mostly fall in the bucket of the row before, and then share its text.
    int last = -1;
    for (int row = 0; row < batch.size(); row++) {
      if (!moveTo(row, refusesOffsets)) {
        target.setMissing(row);
        continue;
      }
      target.numbers[row] = buckets.start();
      if (last >= 0 && target.numbers[last] == buckets.start() && isZoned(last) == isZoned(row)) {
        target.set(row, target.starts[last], target.ends[last]);
      } else {
        int start = batch.free();
        batch.appended(buckets.spell(batch.reserve(IsoText.LONGEST), start));
        target.set(row, start, batch.free());
      }
      last = row;
    }
  }

  /** False if the row has no time. */
  private boolean moveTo(int row, boolean refusesOffsets) {
    if (!times.settle(row)) {
      if (times.isWanted(row)) {
        times.refuse(row, times.problem());
      }
      return false;
    }
    if (times.isNull(row)) {
      return false;
    }
    int offset = times.settledOffset(row);
    if (offset == TimeVector.NO_ZONE) {
      buckets.moveToClock(times.getLong(row));
      return true;
    }
    if (refusesOffsets && offset != 0 && times.isWanted(row)) {
      times.refuse(
          row,
          Problem.ambiguous(
              Texts.quoted(times.text(row))
                  + " would be filtered by its own clock, but grouped in UTC",
              "set {time-zone} to the zone that both are to use, such as %s or UTC",
              ZoneOffset.ofTotalSeconds(offset)));
    }
    buckets.moveToInstant(times.getLong(row) - offset);
    return true;
  }

  private boolean isZoned(int row) {
    return hasZone || times.offset(row) != TimeVector.NO_ZONE;
  }
}
