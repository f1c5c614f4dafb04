package dev.linewise.internal.column.time;

import dev.linewise.internal.bytes.Bytes;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.Month;
import java.time.Year;
import java.time.ZoneId;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Reads an ISO 8601 date, then perhaps a time, then perhaps a zone. It reads bytes, since a {@link
 * java.time.format.DateTimeFormatter} costs more than all the rest of a record.
 */
final class IsoTimes {
  /** In place of a number that is not there. */
  private static final int NONE = -1;

  private final boolean rareForms;
  private byte[] bytes = {};
  private int at;
  private int end;

  /** Records mostly name the same zone as the one before. */
  private byte[] lastZoneName = {};

  private @Nullable ZoneId lastZone;

  /** The rare forms are a comma before the fraction, and a zone after the minutes. */
  IsoTimes(boolean rareForms) {
    this.rareForms = rareForms;
  }

  /** False if the text is none of these. */
  boolean read(byte[] text, int from, int to, Reading out) {
    bytes = text;
    at = from;
    end = to;
    int year = number(4, 4);
    int month = numberAfter('-');
    int day = numberAfter('-');
    if (year < 0 || month < 1 || month > 12 || day < 1) {
      return false;
    }
    if (day > 28 && day > Month.of(month).length(Year.isLeap(year))) {
      return false;
    }
    out.epochDay = LocalDate.of(year, month, day).toEpochDay();
    out.secondOfDay = 0;
    out.nanos = 0;
    out.zone = null;
    out.hasTime = at < end;
    return !out.hasTime || (readTime(out) && (at == end || readZone(out)));
  }

  private boolean readTime(Reading out) {
    int hour = take(' ') || take('T') ? number(1, 2) : NONE;
    int minute = numberAfter(':');
    int second = 0;
    if (take(':')) {
      second = number(2, 2);
      if (take('.') || (rareForms && take(','))) {
        int start = at;
        out.nanos = number(1, 9);
        for (int digits = at - start; digits < 9; digits++) {
          out.nanos *= 10;
        }
      }
    } else if (at < end && !rareForms) {
      return false;
    }
    out.secondOfDay = (hour * 60 + minute) * 60 + second;
    return (hour | minute | second | out.nanos) >= 0 && hour < 24 && minute < 60 && second < 60;
  }

  private boolean readZone(Reading out) {
    int start = Bytes.skipBlanks(bytes, at, end);
    if (!Arrays.equals(bytes, start, end, lastZoneName, 0, lastZoneName.length)) {
      try {
        lastZone = ZoneId.of(Bytes.string(bytes, start, end)).normalized();
      } catch (DateTimeException e) {
        return false;
      }
      lastZoneName = Arrays.copyOfRange(bytes, start, end);
    }
    out.zone = lastZone;
    return lastZone != null;
  }

  private int numberAfter(char separator) {
    return take(separator) ? number(1, 2) : NONE;
  }

  private int number(int fewestDigits, int mostDigits) {
    int start = at;
    int value = 0;
    while (at < end && at - start < mostDigits && bytes[at] >= '0' && bytes[at] <= '9') {
      value = 10 * value + (bytes[at++] - '0');
    }
    return at - start < fewestDigits ? NONE : value;
  }

  private boolean take(char expected) {
    boolean found = at < end && bytes[at] == expected;
    at += found ? 1 : 0;
    return found;
  }
}
