package dev.linewise.internal.column.time;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;

/**
 * The seconds that a zone's clocks are ahead of UTC. It remembers the stretch between two changes
 * of the clocks, in which most of a file's times fall. One thread uses it at a time.
 */
public final class ZoneOffsets {
  private final ZoneId zone;

  // The instants at which the offset holds.
  private long from;
  private long to;
  private int offset;

  public ZoneOffsets(ZoneId zone) {
    this.zone = zone;
  }

  public ZoneId zone() {
    return zone;
  }

  public int atInstant(long second) {
    if (second < from || second >= to) {
      ZoneRules rules = zone.getRules();
      Instant instant = Instant.ofEpochSecond(second);
      ZoneOffsetTransition last = rules.previousTransition(instant.plusNanos(1));
      ZoneOffsetTransition next = rules.nextTransition(instant);
      from = last == null ? Long.MIN_VALUE : last.toEpochSecond();
      to = next == null ? Long.MAX_VALUE : next.toEpochSecond();
      offset = rules.getOffset(instant).getTotalSeconds();
    }
    return offset;
  }

  /**
   * The offset when the clocks show this. Around a change, where they show it twice or never, it is
   * the one before.
   */
  public int atClock(long clockSecond) {
    int before = atInstant(clockSecond - Reading.DAY_SECONDS);
    if (clockSecond + Reading.DAY_SECONDS < to) {
      return before;
    }
    LocalDateTime clock = LocalDateTime.ofEpochSecond(clockSecond, 0, ZoneOffset.UTC);
    return (int) (clockSecond - clock.atZone(zone).toEpochSecond());
  }
}
