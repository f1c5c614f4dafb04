package dev.linewise.internal.column.time;

import java.time.ZoneId;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/**
 * Finds the span that a time falls in, and spells its start. Spans are counted from the first
 * midnight of 1970, by the clock. One thread uses it at a time.
 */
public final class TimeBuckets {

  private final long seconds;
  private final ZoneOffsets zone;

  private long clock;
  private @Nullable ZoneOffset offset;
  private ZoneOffset lastOffset = ZoneOffset.UTC;

  /** Instants are cut by the clocks of {@code zone}. */
  public TimeBuckets(long seconds, ZoneId zone) {
    this.seconds = seconds;
    this.zone = new ZoneOffsets(zone);
  }

  /** Moves to the bucket of a time that has no zone. */
  public void moveToClock(long clockSecond) {
    clock = clockSecond - Math.floorMod(clockSecond, seconds);
    offset = null;
  }

  public void moveToInstant(long second) {
    int ahead = zone.atInstant(second);
    moveToClock(second + ahead);
    // An hour that the clocks show twice is two buckets, but a day is always one.
    if (seconds >= Reading.DAY_SECONDS || zone.atInstant(clock - ahead) != ahead) {
      long start = clock - zone.atClock(clock);
      ahead = zone.atInstant(start);
      clock = start + ahead;
    }
    lastOffset =
        lastOffset.getTotalSeconds() == ahead ? lastOffset : ZoneOffset.ofTotalSeconds(ahead);
    offset = lastOffset;
  }

  /** Seconds since 1970; by the clock if the time has no zone. */
  public long start() {
    return offset == null ? clock : clock - offset.getTotalSeconds();
  }

  /**
   * Writes the start in ISO 8601 into room for {@link IsoText#LONGEST} bytes, and returns where it
   * ends.
   */
  public int spell(byte[] target, int at) {
    return IsoText.timestamp(clock, 0, offset, target, at);
  }
}
