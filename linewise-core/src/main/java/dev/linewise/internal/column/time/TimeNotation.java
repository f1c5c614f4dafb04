package dev.linewise.internal.column.time;

import dev.linewise.Option;
import dev.linewise.ReadOptions;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/**
 * How dates and timestamps are written.
 *
 * @param dateFormat null for ISO 8601
 * @param timestampFormat null for ISO 8601
 * @param zone that of times which name none; null if they are taken as written
 * @param asOf what places a stamp that has no year; null for today
 * @param declared what a contract says in place of the two formats; null if it says nothing
 */
public record TimeNotation(
    @Nullable String dateFormat,
    @Nullable String timestampFormat,
    @Nullable ZoneId zone,
    @Nullable LocalDate asOf,
    @Nullable DeclaredTimes declared) {
  public static TimeNotation of(ReadOptions options) {
    String zone = options.text(Option.TIME_ZONE);
    String asOf = options.text(Option.AS_OF);
    return new TimeNotation(
        options.text(Option.DATE_FORMAT),
        options.text(Option.TIMESTAMP_FORMAT),
        zone == null ? null : ZoneId.of(zone),
        asOf == null ? null : LocalDate.parse(asOf),
        null);
  }

  public TimeNotation declaring(@Nullable DeclaredTimes times) {
    return new TimeNotation(dateFormat, timestampFormat, zone, asOf, times);
  }

  /** Whether these options read stamps that have no year. */
  public static boolean lacksYears(ReadOptions options) {
    return lacksYear(options.text(Option.DATE_FORMAT))
        || lacksYear(options.text(Option.TIMESTAMP_FORMAT));
  }

  /** The day after {@code as-of}, on which the year of such stamps ends. */
  LocalDate lastDay() {
    return (asOf != null ? asOf : LocalDate.now(ZoneOffset.UTC)).plusDays(1);
  }

  private static boolean lacksYear(@Nullable String format) {
    return format != null
        && EpochTimes.named(format) == null
        && !TimePattern.hasAnyLetter(format, "yuY");
  }
}
