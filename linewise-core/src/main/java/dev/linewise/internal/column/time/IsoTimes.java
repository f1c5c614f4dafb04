package dev.linewise.internal.column.time;

import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.bytes.DigitPairs;
import dev.linewise.internal.bytes.Words;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Reads an ISO 8601 date, then perhaps a time, then perhaps a zone. It reads bytes, since a {@link
 * java.time.format.DateTimeFormatter} costs more than all the rest of a record.
 */
final class IsoTimes implements TimeReader {
  // The usual spelling, which is read eight bytes at a time.
  private static final DigitPairs YEAR_AND_MONTH = DigitPairs.like("0000-00-");
  private static final DigitPairs MONTH_AND_DAY = DigitPairs.like("00-00-00");
  private static final DigitPairs CLOCK = DigitPairs.like("00:00:00");

  static final int PLAIN_LENGTH = "2027-01-31 23:59:59".length();

  private final boolean rareForms;
  private final TimeText text = new TimeText();

  /** Records mostly name the same zone as the one before. */
  private byte[] lastZoneName = {};

  private @Nullable ZoneId lastZone;

  /** The rare forms are a comma before the fraction, and a zone after the minutes. */
  IsoTimes(boolean rareForms) {
    this.rareForms = rareForms;
  }

  @Override
  public boolean read(byte[] bytes, int from, int to, Reading out) {
    text.open(bytes, from, to);
    return readDate(out)
        && (text.at == to || ((text.take(' ') || text.take('T')) && readTimeAndZone(out)));
  }

  /** Reads a time with no date, and puts it on the first day of 1970. */
  boolean readTimeOfDay(byte[] bytes, int from, int to, Reading out) {
    text.open(bytes, from, to);
    return out.setDate(1970, 1, 1) && readTimeAndZone(out);
  }

  /**
   * Reads {@link #PLAIN_LENGTH} bytes, if they are a date and a time with all their digits and
   * nothing else.
   */
  static boolean readPlain(byte[] bytes, int from, Reading out) {
    long yearAndMonth = YEAR_AND_MONTH.parse(Words.get(bytes, from));
    long monthAndDay = MONTH_AND_DAY.parse(Words.get(bytes, from + 2));
    long clock = CLOCK.parse(Words.get(bytes, from + 11));
    return (yearAndMonth | monthAndDay | clock) >= 0
        && (bytes[from + 10] == ' ' || bytes[from + 10] == 'T')
        && setDate(yearAndMonth, monthAndDay, out)
        && setTime(clock, 0, out);
  }

  private static boolean setDate(long yearAndMonth, long monthAndDay, Reading out) {
    return out.setDate(
        100 * DigitPairs.at(yearAndMonth, 0) + DigitPairs.at(monthAndDay, 0),
        DigitPairs.at(monthAndDay, 3),
        DigitPairs.at(monthAndDay, 6));
  }

  private static boolean setTime(long clock, int nanos, Reading out) {
    return out.setTime(
        DigitPairs.at(clock, 0), DigitPairs.at(clock, 3), DigitPairs.at(clock, 6), nanos);
  }

  private boolean readTimeAndZone(Reading out) {
    return readTime(out) && (text.at == text.end || readZone(out));
  }

  private boolean readDate(Reading out) {
    long yearAndMonth = text.pairsAhead(0, YEAR_AND_MONTH);
    long monthAndDay = text.pairsAhead(2, MONTH_AND_DAY);
    if ((yearAndMonth | monthAndDay) < 0) {
      return out.setDate(text.number(4, 4), numberAfter('-'), numberAfter('-'));
    }
    text.at += "2027-01-31".length();
    return setDate(yearAndMonth, monthAndDay, out);
  }

  private boolean readTime(Reading out) {

    long clock = text.pairsAhead(0, CLOCK);
    if (clock >= 0) {
      text.at += "23:59:59".length();
      return setTime(clock, readFraction(), out);
    }
    int hour = text.number(1, 2);
    int minute = numberAfter(':');
    return text.take(':')
        ? out.setTime(hour, minute, text.number(2, 2), readFraction())
        : (rareForms || text.at == text.end) && out.setTime(hour, minute, 0, 0);
  }

  private int readFraction() {
    return text.take('.') || (rareForms && text.take(',')) ? text.nanos(9) : 0;
  }

  private boolean readZone(Reading out) {
    byte[] bytes = text.bytes;
    int end = text.end;
    int start = Bytes.skipBlanks(bytes, text.at, end);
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
    return text.take(separator) ? text.number(1, 2) : TimeText.NONE;
  }
}
