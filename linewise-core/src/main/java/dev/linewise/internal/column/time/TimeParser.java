package dev.linewise.internal.column.time;

import dev.linewise.Option;
import dev.linewise.internal.problem.Problem;
import dev.linewise.internal.problem.Texts;
import org.jspecify.annotations.Nullable;

/**
 * Reads dates and timestamps: in the patterns that it is given, or else in ISO 8601. Each method
 * takes a slice of a padded array with no space around it, and returns whether {@link #reading} now
 * holds its value. One thread uses it at a time.
 */
public final class TimeParser {
  public final Reading reading = new Reading();

  private final @Nullable TimePattern datePattern;
  private final @Nullable TimePattern timestampPattern;
  private final IsoTimes iso;
  private final boolean rareForms;

  /** The rare forms are those of {@link IsoTimes}, and a date in its own pattern as a timestamp. */
  public TimeParser(
      @Nullable String dateFormat, @Nullable String timestampFormat, boolean rareForms) {
    this.rareForms = rareForms;
    iso = new IsoTimes(rareForms);
    datePattern = dateFormat == null ? null : new TimePattern(dateFormat);
    timestampPattern = timestampFormat == null ? null : new TimePattern(timestampFormat);
  }

  public boolean hasPattern() {
    return datePattern != null || timestampPattern != null;
  }

  public boolean readDate(byte[] bytes, int from, int to) {
    return datePattern != null
        ? datePattern.read(bytes, from, to, reading)
        : iso.read(bytes, from, to, reading) && !reading.hasTime;
  }

  /** A date serves as a timestamp, at its midnight. */
  public boolean readTimestamp(byte[] bytes, int from, int to) {
    boolean read =
        timestampPattern != null
            ? timestampPattern.read(bytes, from, to, reading)
            : iso.read(bytes, from, to, reading);
    return read || (rareForms && readDate(bytes, from, to));
  }

  /** Reads either pattern, or ISO 8601 even if both are set. */
  public boolean readAny(byte[] bytes, int from, int to) {
    return (timestampPattern != null && timestampPattern.read(bytes, from, to, reading))
        || (datePattern != null && datePattern.read(bytes, from, to, reading))
        || iso.read(bytes, from, to, reading);
  }

  public Problem notADate(String text) {
    return refusal(text, "date", Option.DATE_FORMAT, datePattern, "2027-01-31");
  }

  public Problem notATimestamp(String text) {
    return timestampPattern == null && datePattern != null
        ? notADate(text)
        : refusal(
            text, "timestamp", Option.TIMESTAMP_FORMAT, timestampPattern, "2027-01-31 23:59:59");
  }

  private static Problem refusal(
      String text, String kind, Option option, @Nullable TimePattern pattern, String example) {
    return Problem.of(
        Problem.Rule.TYPE,
        Texts.quoted(text)
            + " is no "
            + kind
            + (pattern == null ? " like " + example : " of the pattern " + pattern),
        "correct it, or set {" + option.key() + "} to its pattern");
  }
}
