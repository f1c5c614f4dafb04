package dev.linewise.internal.column.time;

import dev.linewise.Option;
import dev.linewise.UsageException;
import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.problem.Texts;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Arrays;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A {@code java.time} pattern. Names are English, in any letter case. February 30 is no date, and a
 * fraction of a second may have fewer digits than the pattern.
 */
public final class TimePattern implements TimeReader {
  /** Each of its fields has two digits, and no two are equal. */
  private static final ZonedDateTime PROBE =
      ZonedDateTime.of(2027, 11, 23, 15, 45, 56, 0, ZoneId.of("Europe/Paris"));

  /** A quoted text, which is passed over, or the letters of a fraction after its mark. */
  private static final Pattern FRACTION = Pattern.compile("'[^']*'|(?<=[.,])(S{1,9})(?!S)");

  private final String pattern;
  private final DateTimeFormatter formatter;
  private final @Nullable SimplePattern simple;

  /** Where the year of a stamp ends that has none; null if the pattern has a year. */
  private final @Nullable LocalDate lastDay;

  /** Dates and coarse times mostly repeat from one record to the next. */
  private String lastText = "";

  private @Nullable TemporalAccessor last;

  TimePattern(String pattern, LocalDate lastDayIfYearless) {
    lastDay = hasAnyLetter(pattern, "yuY") ? null : lastDayIfYearless;
    this.pattern = pattern;
    DateTimeFormatterBuilder builder = new DateTimeFormatterBuilder().parseCaseInsensitive();
    int done = 0;
    for (Matcher found = FRACTION.matcher(pattern); found.find(); ) {
      if (found.group(1) != null) {
        builder.appendPattern(pattern.substring(done, found.start()));
        builder.appendFraction(ChronoField.NANO_OF_SECOND, 1, found.end() - found.start(), false);
        done = found.end();
      }
    }
    formatter =
        builder
            .appendPattern(pattern.substring(done))
            // A strict resolver makes no year of yyyy without an era.
            .parseDefaulting(ChronoField.ERA, 1)
            .toFormatter(Locale.US)
            .withResolverStyle(ResolverStyle.STRICT);
    simple = SimplePattern.of(pattern, lastDay);
  }

  /** Returns the text, unless it is no pattern, or would lose the date or time that it reads. */
  public static String checked(Option option, String text) {
    String problem;
    try {
      problem = new TimePattern(text, PROBE.toLocalDate()).problem();
    } catch (IllegalArgumentException | DateTimeException e) {
      problem = "is no pattern of java.time (" + e.getMessage() + "); put letters in single quotes";
    }
    if (problem != null) {
      throw new UsageException(option.key() + " " + Texts.quoted(text) + " " + problem);
    }
    return text;
  }

  /** Whether a pattern has one of these letters outside quotes. */
  static boolean hasAnyLetter(String pattern, String letters) {
    boolean quoted = false;
    for (int i = 0; i < pattern.length(); i++) {
      char c = pattern.charAt(i);
      quoted ^= c == '\'';
      if (!quoted && letters.indexOf(c) >= 0) {
        return true;
      }
    }
    return false;
  }

  @Override
  public boolean read(byte[] bytes, int from, int to, Reading out) {
    return (simple != null && simple.read(bytes, from, to, out))
        || readByFormatter(Bytes.string(bytes, from, to), out);
  }

  boolean readByFormatter(String text, Reading out) {
    try {
      if (last == null || !text.equals(lastText)) {
        last = formatter.parse(text);
        lastText = text;
      }
    } catch (DateTimeException e) {
      return false;
    }
    return setDate(last, out) && setTime(last, out);
  }

  /** What is wrong with the pattern, found by reading back what it writes; null if nothing is. */
  private @Nullable String problem() {
    TemporalAccessor read = formatter.parse(formatter.format(PROBE));
    Reading reading = new Reading();
    if (!setDate(read, reading)) {
      return "gives no date; write the year as yyyy, the month as MM and the day as dd";
    }
    return setTime(read, reading)
        ? null
        : "gives no time of day; write the hour as HH, or as hh with a for AM and PM";
  }

  /** A month or a year stands for its first day. A week or a quarter gives no date. */
  private boolean setDate(TemporalAccessor read, Reading out) {
    LocalDate date = read.query(TemporalQueries.localDate());
    if (date != null) {
      return out.setDate(date.getYear(), date.getMonthValue(), date.getDayOfMonth());
    }
    boolean hasMonth = read.isSupported(ChronoField.MONTH_OF_YEAR);
    if (read.isSupported(ChronoField.DAY_OF_MONTH)) {
      return lastDay != null
          && hasMonth
          && out.setDateUpTo(
              lastDay,
              (int) read.getLong(ChronoField.MONTH_OF_YEAR),
              (int) read.getLong(ChronoField.DAY_OF_MONTH));
    }
    return read.isSupported(ChronoField.YEAR)
        && !hasAnyLetter(pattern, "QqwWEecFDY")
        && out.setDate(
            (int) read.getLong(ChronoField.YEAR),
            hasMonth ? (int) read.getLong(ChronoField.MONTH_OF_YEAR) : 1,
            1);
  }

  /**
   * False if there are parts of a time that do not fix one, such as an hour that may be AM or PM.
   */
  private static boolean setTime(TemporalAccessor read, Reading out) {
    ZoneId offset = read.query(TemporalQueries.offset());
    out.zone = offset != null ? offset : read.query(TemporalQueries.zoneId());
    LocalTime time = read.query(TemporalQueries.localTime());
    return time != null
        ? out.setTime(
            time.getHour(),
            time.getMinute(),
            time.getSecond(),
            time.get(ChronoField.NANO_OF_SECOND))
        : Arrays.stream(ChronoField.values())
            .noneMatch(field -> field.isTimeBased() && read.isSupported(field));
  }
}
