package dev.linewise.internal.column.time;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.linewise.internal.bytes.Bytes;
import java.time.LocalDate;
import java.time.Year;
import java.time.ZoneOffset;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads times by a pattern of C's and Python's strptime. Names are English, in any letter case, and
 * numbers need no leading zero.
 */
final class Strptime implements TimeReader {
  private static final String DIRECTIVES = "YymbBdjaAHIpMSfzZ%";
  private static final Pattern DIRECTIVE = Pattern.compile("%-?(.?)", Pattern.DOTALL);

  private static final List<String> MONTHS =
      List.of(
          "january february march april may june july august september october november december"
              .split(" "));
  private static final List<String> DAYS =
      List.of("monday tuesday wednesday thursday friday saturday sunday".split(" "));
  private static final List<String> HALVES = List.of("am", "pm");
  private static final List<String> UTC_NAMES = List.of("utc", "gmt", "z");
  private static final int SHORT_NAME = 3;
  private static final int WHOLE_NAME = Integer.MAX_VALUE;

  /** As in POSIX, two-digit years from this one on are in the 1900s. */
  private static final int PIVOT = 69;

  private static final int LATEST_OFFSET_HOUR = 17;

  private final byte[] pattern;
  private final DeclaredTimes.Unit unit;

  /** Where the year of a date ends that has none; null if the pattern has a year. */
  private final @Nullable LocalDate lastDay;

  private final TimeText text = new TimeText();

  // The parts that have been read.
  private int year;
  private int month;
  private int day;
  private int dayOfYear;
  private int hour;
  private int half;
  private int minute;
  private int second;
  private int nanos;
  private @Nullable ZoneOffset offset;

  Strptime(String format, DeclaredTimes.Unit unit, LocalDate lastDayIfYearless) {
    pattern = expanded(format).strip().replaceAll("\\s+", " ").getBytes(UTF_8);
    this.unit = unit;
    lastDay = hasYear(format) ? null : lastDayIfYearless;
  }

  /**
   * Why a pattern cannot be read, or would lose the date or time that it reads; null if it is
   * sound.
   */
  static @Nullable String problem(String format, boolean ofTimeOfDay) {
    for (Matcher found = DIRECTIVE.matcher(expanded(format)); found.find(); ) {
      if (found.group(1).isEmpty() || !DIRECTIVES.contains(found.group(1))) {
        return "has "
            + found.group()
            + ", which is not read; use %Y, %y, %m, %b, %B, %d, %j, %a, %A, %H, %I, %p, %M, %S, %f, %z and %Z";
      }
    }
    if (has(format, "I") != has(format, "p")
        || (!has(format, "HI") && (ofTimeOfDay || has(format, "MSf")))) {
      return "gives no time of day; write the hour as %H, or as %I with %p for AM and PM, and a month as %m";
    }
    boolean dated = has(format, "d") ? has(format, "mbB") : hasYear(format);
    return ofTimeOfDay || dated
        ? null
        : "gives no date; write the year as %Y, the month as %m and the day as %d";
  }

  static boolean hasYear(String format) {
    return has(format, "Yy");
  }

  private static boolean has(String format, String anyOf) {
    return DIRECTIVE
        .matcher(expanded(format))
        .results()
        .anyMatch(found -> anyOf.contains(found.group(1)));
  }

  /** The pattern without the directives that stand for others. */
  private static String expanded(String format) {
    return DIRECTIVE
        .matcher(format)
        .replaceAll(
            found ->
                switch (found.group(1)) {
                  case "F" -> "%Y-%m-%d";
                  case "D" -> "%m/%d/%y";
                  case "T" -> "%H:%M:%S";
                  case "R" -> "%H:%M";
                  case "e" -> "%d";
                  case "h" -> "%b";
                  default -> "%$1";
                });
  }

  @Override
  public boolean read(byte[] bytes, int from, int to, Reading out) {
    text.open(bytes, from, to);
    month = 1;
    day = 1;
    dayOfYear = 0;
    hour = 0;
    half = 0;
    minute = 0;
    second = 0;
    nanos = 0;
    offset = null;
    for (int i = 0; i < pattern.length; i++) {
      if (pattern[i] == '%' ? take(pattern[++i]) < 0 : !takeLiteral(pattern[i])) {
        return false;
      }
    }
    return text.at == to && resolve(out);
  }

  /** Negative if the text does not fit the directive. */
  private int take(byte directive) {
    int value =
        switch (directive) {
          case 'Y' -> text.number(4, 4);
          case 'y' -> inCentury(text.number(2, 2));
          case 'm', 'I' -> number(1, 12);
          case 'b' -> name(MONTHS, SHORT_NAME);
          case 'B' -> name(MONTHS, WHOLE_NAME);
          case 'd' -> number(1, 31);
          case 'j' -> text.number(1, 3) - 1;
          case 'a' -> name(DAYS, SHORT_NAME);
          case 'A' -> name(DAYS, WHOLE_NAME);
          case 'H' -> number(0, 23);
          case 'p' -> name(HALVES, WHOLE_NAME);
          case 'M', 'S' -> number(0, 59);
          case 'f' -> text.nanos(9);
          case 'z', 'Z' -> takeZone() ? 0 : TimeText.NONE;
          default -> text.take(directive) ? 0 : TimeText.NONE;
        };
    switch (directive) {
      case 'Y', 'y' -> year = value;
      case 'm', 'b', 'B' -> month = value;
      case 'd' -> day = value;
      case 'j' -> dayOfYear = value + 1;
      case 'H' -> hour = value;
      case 'I' -> hour = value % 12;
      case 'p' -> half = value;
      case 'M' -> minute = value;
      case 'S' -> second = value;
      case 'f' -> nanos = value;
      default -> {}
    }
    return value;
  }

  private static int inCentury(int twoDigits) {
    return twoDigits < 0 ? TimeText.NONE : twoDigits + (twoDigits < PIVOT ? 2000 : 1900);
  }

  /** A space stands for any run of blanks. */
  private boolean takeLiteral(byte expected) {
    if (expected == ' ') {
      int start = text.at;
      text.at = Bytes.skipBlanks(text.bytes, start, text.end);
      return text.at > start;
    }
    return text.take(expected)
        || (Character.isLetter(expected) && text.take(expected ^ ('a' - 'A')));
  }

  private int number(int least, int most) {
    int value = text.number(1, 2);
    return value < least || value > most ? TimeText.NONE : value;
  }

  /** The number, from 1, of the name whose first letters are next. */
  private int name(List<String> names, int mostLetters) {
    for (int i = 0; i < names.size(); i++) {
      String name = names.get(i);
      int length = Math.min(name.length(), mostLetters);
      int same = 0;
      while (same < length
          && text.at + same < text.end
          && (text.bytes[text.at + same] | ('a' - 'A')) == name.charAt(same)) {
        same++;
      }
      if (same == length) {
        text.at += length;
        return i + 1;
      }
    }
    return TimeText.NONE;
  }

  private boolean takeZone() {
    int sign = text.take('+') ? 1 : text.take('-') ? -1 : 0;
    if (sign == 0) {
      offset = ZoneOffset.UTC;
      return name(UTC_NAMES, WHOLE_NAME) > 0;
    }
    int hours = text.number(2, 2);
    int minutes = text.take(':') || text.isAtDigit() ? text.number(2, 2) : 0;
    boolean fits = (hours | minutes) >= 0 && hours <= LATEST_OFFSET_HOUR && minutes < 60;
    offset = fits ? ZoneOffset.ofHoursMinutes(sign * hours, sign * minutes) : null;
    return fits;
  }

  /** A date keeps no time, and a time of day no date. */
  private boolean resolve(Reading out) {
    boolean dated =
        unit == DeclaredTimes.Unit.TIME
            ? out.setDate(1970, 1, 1)
            : lastDay != null
                ? out.setDateUpTo(lastDay, month, day)
                : out.setDate(year, month, day);
    if (dated && dayOfYear > 0) {
      dated = dayOfYear <= Year.of(year).length() && out.setDate(year, 1, 1);
      out.epochDay += dayOfYear - 1;
    }
    if (unit != DeclaredTimes.Unit.DATETIME && unit != DeclaredTimes.Unit.TIME) {
      return dated;
    }
    out.zone = offset;
    return dated && out.setTime(half == 2 ? hour + 12 : hour, minute, second, nanos);
  }
}
