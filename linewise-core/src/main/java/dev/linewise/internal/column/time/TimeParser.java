package dev.linewise.internal.column.time;

import dev.linewise.Option;
import dev.linewise.internal.problem.Advice;
import dev.linewise.internal.problem.Problem;
import dev.linewise.internal.problem.Texts;
import org.jspecify.annotations.Nullable;

/**
 * Reads dates and timestamps: in the formats that it is given, or else in ISO 8601. Each method
 * takes a slice of a padded array with no space around it, and returns whether {@link #reading} now
 * holds its value. One thread uses it at a time.
 */
public final class TimeParser {
  // The days of the years 2001 to 2099.
  private static final int FIRST_LIKELY_DAY = 11_323;
  private static final int LAST_LIKELY_DAY = 47_481;

  public final Reading reading = new Reading();

  private final TimeNotation notation;
  private final @Nullable TimeReader dates;
  private final @Nullable TimeReader timestamps;
  private final IsoTimes iso;
  private final boolean rareForms;

  /** Whether the usual spelling of ISO 8601 is the first that a timestamp is read in. */
  private final boolean isoComesFirst;

  /**
   * The rare forms are those of {@link IsoTimes}, and a timestamp in another form than its pattern.
   */
  public TimeParser(TimeNotation notation, boolean rareForms) {
    this.notation = notation;
    this.rareForms = rareForms && notation.declared() == null;
    iso = new IsoTimes(rareForms);
    DeclaredTimes declared = notation.declared();
    dates =
        declared != null ? declared.reader(notation.lastDay()) : readerOf(notation.dateFormat());
    timestamps = declared != null ? dates : readerOf(notation.timestampFormat());
    isoComesFirst = declared == null ? !hasPattern() : declared.isIsoTimestamp();
  }

  private @Nullable TimeReader readerOf(@Nullable String format) {
    if (format == null) {
      return null;
    }
    TimeReader epoch = EpochTimes.named(format);
    return epoch != null ? epoch : new TimePattern(format, notation.lastDay());
  }

  public boolean hasPattern() {
    return dates != null || timestamps != null;
  }

  public boolean hasDatePattern() {
    return dates != null;
  }

  public boolean readDate(byte[] bytes, int from, int to) {
    return dates != null
        ? dates.read(bytes, from, to, reading)
        : iso.read(bytes, from, to, reading) && !reading.hasTime;
  }

  /** A date serves as a timestamp, at its midnight. */
  public boolean readTimestamp(byte[] bytes, int from, int to) {
    return (isoComesFirst
            && to - from == IsoTimes.PLAIN_LENGTH
            && IsoTimes.readPlain(bytes, from, reading))
        || readOtherTimestamp(bytes, from, to);
  }

  private boolean readOtherTimestamp(byte[] bytes, int from, int to) {
    if (!rareForms) {
      return (timestamps != null ? timestamps : iso).read(bytes, from, to, reading);
    }
    return (timestamps != null && timestamps.read(bytes, from, to, reading))
        || (dates != null && dates.read(bytes, from, to, reading))
        || iso.read(bytes, from, to, reading);
  }

  /**
   * Whether the last reading shows that its field holds times. Any count or id passes for an epoch
   * stamp.
   */
  public boolean isLikelyTime() {
    return !(timestamps instanceof EpochTimes)
        || (reading.epochDay >= FIRST_LIKELY_DAY && reading.epochDay <= LAST_LIKELY_DAY);
  }

  public Problem notADate(String text) {
    return refusal(text, "date", Option.DATE_FORMAT, notation.dateFormat(), "2027-01-31");
  }

  /** Names the option that the text most likely needs. */
  public Problem notATimestamp(String text) {
    String format = notation.timestampFormat();
    String epoch =
        text.matches("\\d{13}(\\.\\d+)?")
            ? EpochTimes.MILLIS
            : text.matches("\\d{9,10}(\\.\\d+)?") ? EpochTimes.SECONDS : null;
    if (epoch == null && !text.contains(":") && (format == null || dates != null)) {
      return notADate(text);
    }
    Problem problem =
        refusal(text, "timestamp", Option.TIMESTAMP_FORMAT, format, "2027-01-31 23:59:59");
    return epoch == null
        ? problem
        : problem.advising(Advice.of("set {timestamp-format=%s} if it counts from 1970", epoch));
  }

  private static Problem refusal(
      String text, String kind, Option option, @Nullable String format, String example) {
    String setFormat = "{" + option.key() + "} to its pattern";
    return Problem.of(
        Problem.Rule.TYPE,
        Texts.quoted(text)
            + " is no "
            + kind
            + (format == null ? " like " + example : " of the pattern " + format),
        text.chars().anyMatch(Character::isDigit)
            ? "set " + setFormat
            : "set {missing} if it means no value, or else " + setFormat);
  }
}
