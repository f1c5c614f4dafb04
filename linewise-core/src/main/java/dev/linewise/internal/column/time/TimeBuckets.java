package dev.linewise.internal.column.time;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/**
 * Finds the span that a time falls in, and spells its start. Spans are counted from the first
 * midnight of 1970, by the clock. One thread uses it at a time.
 */
public final class TimeBuckets {
  /** The most bytes of a spelling. */
  public static final int LONGEST = "2027-01-31T10:05:00+01:00:00".length();

  private static final byte[] CLOCK = "0000-00-00T00:00:00".getBytes(UTF_8);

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
   * Writes the start in ISO 8601 into room for {@link #LONGEST} bytes, and returns where it ends.
   */
  public int spell(byte[] target, int at) {
    LocalDate date = LocalDate.ofEpochDay(Math.floorDiv(clock, Reading.DAY_SECONDS));
    int time = (int) Math.floorMod(clock, Reading.DAY_SECONDS);
    System.arraycopy(CLOCK, 0, target, at, CLOCK.length);
    putDigits(date.getYear(), target, at + 4);
    putDigits(date.getMonthValue(), target, at + 7);
    putDigits(date.getDayOfMonth(), target, at + 10);
    putDigits(time / 3600, target, at + 13);
    putDigits(time / 60 % 60, target, at + 16);
    putDigits(time % 60, target, at + 19);
    int end = at + CLOCK.length;
    String suffix = offset == null ? "" : offset.getId();
    for (int i = 0; i < suffix.length(); i++) {
      target[end++] = (byte) suffix.charAt(i);
    }
    return end;
  }

  private static void putDigits(int number, byte[] target, int end) {
    for (int rest = number, at = end - 1; rest > 0; rest /= 10) {
      target[at--] = (byte) ('0' + rest % 10);
    }
  }
}
