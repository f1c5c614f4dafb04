package dev.linewise.internal.column.time;

import java.time.LocalDate;
import java.time.Month;
import java.time.Year;
import java.time.ZoneId;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/** The parts of a date or a timestamp, as it was written. */
public final class Reading {
  public static final long DAY_SECONDS = 24 * 60 * 60;

  private static final long FIRST_DAY = LocalDate.of(0, 1, 1).toEpochDay();
  private static final long LAST_DAY = LocalDate.of(9999, 12, 31).toEpochDay();

  public long epochDay;
  public int secondOfDay;
  public int nanos;
  public boolean hasTime;
  public @Nullable ZoneId zone;

  // Records mostly have the month of the one before.
  private int lastMonth;
  private long lastMonthStart;

  /** The seconds since 1970 that the clock shows. */
  public long clockSecond() {
    return epochDay * DAY_SECONDS + secondOfDay;
  }

  /**
   * Makes it the midnight of a date, with no zone; false if there is no such date from the year 0
   * to 9999.
   */
  boolean setDate(int year, int month, int day) {
    if (year < 0
        || year > 9999
        || month < 1
        || month > 12
        || day < 1
        || (day > 28 && day > Month.of(month).length(Year.isLeap(year)))) {
      return false;
    }
    if (year * 12 + month != lastMonth) {
      lastMonth = year * 12 + month;
      lastMonthStart = LocalDate.of(year, month, 1).toEpochDay();
    }
    epochDay = lastMonthStart + day - 1;
    secondOfDay = 0;
    nanos = 0;
    hasTime = false;
    zone = null;
    return true;
  }

  /** Sets a date that has no year. It falls in the twelve months up to {@code last}. */
  boolean setDateUpTo(LocalDate last, int month, int day) {
    boolean later =
        month > last.getMonthValue()
            || (month == last.getMonthValue() && day > last.getDayOfMonth());
    return setDate(last.getYear() - (later ? 1 : 0), month, day);
  }

  /** Adds the time of day to a date; false if there is no such time. */
  boolean setTime(int hour, int minute, int second, int nano) {
    hasTime = true;
    secondOfDay = (hour * 60 + minute) * 60 + second;
    nanos = nano;
    return (hour | minute | second | nano) >= 0 && hour < 24 && minute < 60 && second < 60;
  }

  /** Makes it an instant in UTC; false outside the years 0 to 9999. */
  boolean setInstant(long second, int nano) {
    epochDay = Math.floorDiv(second, DAY_SECONDS);
    secondOfDay = (int) Math.floorMod(second, DAY_SECONDS);
    nanos = nano;
    hasTime = true;
    zone = ZoneOffset.UTC;
    return epochDay >= FIRST_DAY && epochDay <= LAST_DAY;
  }
}
