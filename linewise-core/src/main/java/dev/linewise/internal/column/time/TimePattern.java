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
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A {@code java.time} pattern. Names are English, in any letter case. February 30 is no date, and a
 * fraction of a second may have fewer digits than the pattern.
 */
public final class TimePattern {
  /** Each of its fields has two digits, and no two are equal. */
  private static final ZonedDateTime PROBE =
      ZonedDateTime.of(2027, 11, 23, 15, 45, 56, 0, ZoneId.of("Europe/Paris"));

  /** A quoted text, which is passed over, or the letters of a fraction after its mark. */
  private static final Pattern FRACTION = Pattern.compile("'[^']*'|(?<=[.,])(S{1,9})(?!S)");

  private static final Pattern TIME_LETTER = Pattern.compile("[HkhKms]");

  private final String pattern;
  private final DateTimeFormatter formatter;

  /** Dates and coarse times mostly repeat from one record to the next. */
  private String lastText = "";

  private @Nullable TemporalAccessor last;

  TimePattern(String pattern) {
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
  }

  /** Returns the text, unless it is no pattern, or would lose the date or time that it reads. */
  public static String checked(Option option, String text) {
    String problem;
    try {
      problem = new TimePattern(text).problem();
    } catch (IllegalArgumentException | DateTimeException e) {
      problem = "is no pattern of java.time (" + e.getMessage() + "); put letters in single quotes";
    }
    if (problem != null) {
      throw new UsageException(option.key() + " " + Texts.quoted(text) + " " + problem);
    }
    return text;
  }

  /** False if the text does not fit. */
  boolean read(byte[] bytes, int from, int to, Reading out) {
    String text = Bytes.string(bytes, from, to);
    try {
      if (last == null || !text.equals(lastText)) {
        last = formatter.parse(text);
        lastText = text;
      }
      out.epochDay = dateOf(last).toEpochDay();
    } catch (DateTimeException e) {
      return false;
    }
    LocalTime time = last.query(TemporalQueries.localTime());
    ZoneId offset = last.query(TemporalQueries.offset());
    out.hasTime = time != null;
    out.secondOfDay = time == null ? 0 : time.toSecondOfDay();
    out.nanos = time == null ? 0 : time.get(ChronoField.NANO_OF_SECOND);
    out.zone = offset != null ? offset : last.query(TemporalQueries.zoneId());
    return true;
  }

  /** What is wrong with the pattern, found by reading back what it writes; null if nothing is. */
  private @Nullable String problem() {
    TemporalAccessor read = formatter.parse(formatter.format(PROBE));
    boolean hasDate = read.query(TemporalQueries.localDate()) != null || isMonthOrYear(read);
    if (!hasDate) {
      return "gives no date; write the year as yyyy, the month as MM and the day as dd";
    }
    boolean hasTime = TIME_LETTER.matcher(pattern.replaceAll("'[^']*'", "")).find();
    if (hasTime && read.query(TemporalQueries.localTime()) == null) {
      return "gives no time of day; write the hour as HH, or as hh with a for AM and PM";
    }
    return null;
  }

  /** A month or a year stands for its first day. */
  private static LocalDate dateOf(TemporalAccessor read) {
    if (!isMonthOrYear(read)) {
      return LocalDate.from(read);
    }
    boolean hasMonth = read.isSupported(ChronoField.MONTH_OF_YEAR);
    return LocalDate.of(
        read.get(ChronoField.YEAR), hasMonth ? read.get(ChronoField.MONTH_OF_YEAR) : 1, 1);
  }

  private static boolean isMonthOrYear(TemporalAccessor read) {
    return read.isSupported(ChronoField.YEAR) && !read.isSupported(ChronoField.DAY_OF_MONTH);
  }

  @Override
  public String toString() {
    return pattern;
  }
}
