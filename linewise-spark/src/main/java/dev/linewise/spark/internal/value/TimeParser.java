package dev.linewise.spark.internal.value;

import static java.time.temporal.ChronoField.MICRO_OF_SECOND;

import dev.linewise.internal.bytes.Bytes;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;

/**
 * Reads ISO 8601 dates as days, and timestamps as microseconds, since 1970. It reads bytes, since a
 * {@link java.time.format.DateTimeFormatter} costs more than all the rest of a record.
 */
final class TimeParser {
  private static final String DATE =
      "is no date like 2027-01-31; correct it, or read the column as STRING";
  private static final String TIMESTAMP =
      "is no timestamp like 2027-01-31 23:59:59; correct it, or read the column as STRING";
  private static final long MICROS = 1_000_000;

  private final ZoneId sessionZone;
  private byte[] bytes = {};
  private int at;
  private int end;

  /** Records mostly name the same zone as the one before. */
  private byte[] lastZoneName = {};

  private ZoneId lastZone = ZoneOffset.UTC;

  TimeParser(ZoneId sessionZone) {
    this.sessionZone = sessionZone;
  }

  long date(byte[] text, int from, int to) {
    try {
      LocalDate date = openDate(text, from, to);
      if (at < end) {
        throw new Misfit(DATE);
      }
      return date.toEpochDay();
    } catch (DateTimeException e) {
      throw new Misfit(DATE);
    }
  }

  /** An instant. One that names no zone is in the session's. */
  long timestamp(byte[] text, int from, int to) {
    try {
      LocalDateTime local = openDate(text, from, to).atTime(time());
      ZoneId zone = at == end ? sessionZone : zone();
      return local.atZone(zone).toEpochSecond() * MICROS + local.get(MICRO_OF_SECOND);
    } catch (DateTimeException e) {
      throw new Misfit(TIMESTAMP);
    }
  }

  /** A clock's reading, which has no zone. */
  long localTimestamp(byte[] text, int from, int to) {
    try {
      LocalDateTime local = openDate(text, from, to).atTime(time());
      if (at < end) {
        throw new Misfit(
            "goes on after the time; if it names a time zone, read the column as TIMESTAMP");
      }
      return local.toEpochSecond(ZoneOffset.UTC) * MICROS + local.get(MICRO_OF_SECOND);
    } catch (DateTimeException e) {
      throw new Misfit(TIMESTAMP);
    }
  }

  private LocalDate openDate(byte[] text, int from, int to) {
    bytes = text;
    at = from;
    end = to;
    return LocalDate.of(number(4, 4), numberAfter('-'), numberAfter('-'));
  }

  private LocalTime time() {
    if (at == end) {
      return LocalTime.MIDNIGHT;
    }
    int hour = take(' ') || take('T') ? number(1, 2) : -1;
    int minute = numberAfter(':');
    if (!take(':')) {
      return LocalTime.of(hour, minute);
    }
    int second = number(2, 2);
    int nanos = 0;
    if (take('.') || take(',')) {
      int start = at;
      nanos = number(1, 9);
      for (int digits = at - start; digits < 9; digits++) {
        nanos *= 10;
      }
    }
    return LocalTime.of(hour, minute, second, nanos);
  }

  private ZoneId zone() {
    int start = Bytes.skipBlanks(bytes, at, end);
    if (!Arrays.equals(bytes, start, end, lastZoneName, 0, lastZoneName.length)) {
      lastZone = ZoneId.of(Bytes.string(bytes, start, end));
      lastZoneName = Arrays.copyOfRange(bytes, start, end);
    }
    return lastZone;
  }

  private int numberAfter(char separator) {
    if (!take(separator)) {
      throw new DateTimeException("no " + separator);
    }
    return number(1, 2);
  }

  private int number(int fewestDigits, int mostDigits) {
    int start = at;
    int value = 0;
    while (at < end && at - start < mostDigits && bytes[at] >= '0' && bytes[at] <= '9') {
      value = 10 * value + (bytes[at++] - '0');
    }
    if (at - start < fewestDigits) {
      throw new DateTimeException("too few digits");
    }
    return value;
  }

  private boolean take(char expected) {
    boolean found = at < end && bytes[at] == expected;
    at += found ? 1 : 0;
    return found;
  }
}
