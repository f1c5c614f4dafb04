package dev.linewise.internal.column.time;

import java.time.LocalDateTime;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/** A date or timestamp as it was written. A date is its midnight. */
public record Moment(LocalDateTime clock, @Nullable ZoneId zone) {
  /** Compares instants if both name a zone, and otherwise what their clocks show. */
  public int compareWith(Moment other) {
    return zone == null || other.zone == null
        ? clock.compareTo(other.clock)
        : clock.atZone(zone).toInstant().compareTo(other.clock.atZone(other.zone).toInstant());
  }
}
