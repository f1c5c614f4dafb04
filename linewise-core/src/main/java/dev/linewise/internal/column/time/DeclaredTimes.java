package dev.linewise.internal.column.time;

import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/**
 * How a contract says that the times of a field are written.
 *
 * @param format a pattern of strptime, {@link #DEFAULT} or {@link #ANY}
 */
public record DeclaredTimes(Unit unit, String format) {
  /** The one form of ISO 8601 that Table Schema has for the unit. */
  public static final String DEFAULT = "default";

  /** For a time of day: any form of ISO 8601. */
  public static final String ANY = "any";

  /** What a value names. */
  public enum Unit {
    DATE("2027-01-31"),
    DATETIME("2027-01-31T23:59:59"),
    TIME("23:59:59"),
    YEAR("2027"),
    YEARMONTH("2027-01");

    private final String example;

    Unit(String example) {
      this.example = example;
    }
  }

  /** Why the format cannot be read; null if it can. */
  public @Nullable String problem() {
    return isPattern() ? Strptime.problem(format, unit == Unit.TIME) : null;
  }

  /** How the values look, for a message. */
  public String described() {
    return isPattern() ? "of the format " + format : "like " + unit.example;
  }

  /** Whether {@code as-of} must give its dates their year. */
  public boolean lacksYear() {
    return isPattern() && unit != Unit.TIME && !Strptime.hasYear(format);
  }

  TimeReader reader(LocalDate lastDay) {
    if (isPattern()) {
      return new Strptime(format, unit, lastDay);
    }
    IsoTimes iso = new IsoTimes(true);
    int shortest = format.equals(ANY) ? 0 : unit.example.length();
    // A colon in its last place shows that every number before it has all its digits.
    int colon = unit.example.lastIndexOf(':');
    return switch (unit) {
      case YEAR -> new Strptime("%Y", unit, lastDay);
      case YEARMONTH -> new Strptime("%Y-%m", unit, lastDay);
      case DATE ->
          (bytes, from, to, out) ->
              to - from == shortest && iso.read(bytes, from, to, out) && !out.hasTime;
      case DATETIME ->
          (bytes, from, to, out) ->
              to - from >= shortest && bytes[from + colon] == ':' && iso.read(bytes, from, to, out);
      case TIME ->
          (bytes, from, to, out) ->
              (shortest == 0 || (to - from >= shortest && bytes[from + colon] == ':'))
                  && iso.readTimeOfDay(bytes, from, to, out);
    };
  }

  boolean isIsoTimestamp() {
    return unit == Unit.DATETIME && !isPattern();
  }

  private boolean isPattern() {
    return !format.equals(DEFAULT) && !format.equals(ANY);
  }
}
