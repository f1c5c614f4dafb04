package dev.linewise.internal.column.time;

import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/** The parts of a date or a timestamp, as it was written. */
public final class Reading {
  public static final long DAY_SECONDS = 24 * 60 * 60;

  public long epochDay;
  public int secondOfDay;
  public int nanos;
  public boolean hasTime;
  public @Nullable ZoneId zone;

  /** The seconds since 1970 that the clock shows. */
  public long clockSecond() {
    return epochDay * DAY_SECONDS + secondOfDay;
  }

  /** The seconds that a zone's clocks are ahead of UTC when they show this. */
  public static int offsetAt(long clockSecond, ZoneId zone) {
    if (zone instanceof ZoneOffset offset) {
      return offset.getTotalSeconds();
    }
    return (int)
        (clockSecond
            - LocalDateTime.ofEpochSecond(clockSecond, 0, ZoneOffset.UTC)
                .atZone(zone)
                .toEpochSecond());
  }
}
