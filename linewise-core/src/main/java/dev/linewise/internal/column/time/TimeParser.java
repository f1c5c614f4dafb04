package dev.linewise.internal.column.time;

import dev.linewise.Option;
import dev.linewise.ReadOptions;
import dev.linewise.internal.column.value.ConversionException;
import dev.linewise.internal.column.value.Converter;
import dev.linewise.internal.column.value.Typing;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/**
 * Reads dates and timestamps: as {@code date-format} and {@code timestamp-format} say, or else in
 * ISO 8601. A date serves as a timestamp, at its midnight. The methods take what those of {@link
 * Converter} take, and throw what they throw.
 */
public final class TimeParser {
  private static final int DATE_LENGTH = "2027-01-31".length();
  private static final long MICROS = 1_000_000;
  private static final long DAY_SECONDS = 24 * 60 * 60;

  private final ZoneId defaultZone;
  private final @Nullable TimePattern datePattern;
  private final @Nullable TimePattern timestampPattern;
  private final Reading reading = new Reading();
  private final IsoTimes iso;
  private final boolean exact;

  /** The parts of the text that was read last. */
  static final class Reading {
    long epochDay;
    int secondOfDay;
    int nanos;
    boolean hasTime;
    @Nullable ZoneId zone;
  }

  /** {@code defaultZone} is that of timestamps that name none. */
  public TimeParser(ReadOptions options, ZoneId defaultZone, Typing typing) {
    exact = typing.isExact();
    iso = new IsoTimes(exact);
    this.defaultZone = defaultZone.normalized();
    datePattern = TimePattern.of(options, Option.DATE_FORMAT);
    timestampPattern = TimePattern.of(options, Option.TIMESTAMP_FORMAT);
  }

  public long epochDay(byte[] bytes, int from, int to) {
    if (!readDate(bytes, from, to)) {
      throw refusal("date", Option.DATE_FORMAT, datePattern, "2027-01-31", bytes, from, to);
    }
    return reading.epochDay;
  }

  /** {@code zone} is for a text that names none; if it is null too, that is refused. */
  public Instant instant(byte[] bytes, int from, int to, @Nullable ZoneId zone) {
    long second = epochSecond(bytes, from, to, zone == null ? defaultZone : zone);
    if (zone == null && reading.zone == null) {
      throw ConversionException.of(
          bytes, from, to, "names no time zone; give the zone that it is in");
    }
    return Instant.ofEpochSecond(second, reading.nanos);
  }

  /** A clock's reading, which has no zone. */
  public LocalDateTime dateTime(byte[] bytes, int from, int to) {
    return LocalDateTime.ofEpochSecond(localSecond(bytes, from, to), reading.nanos, ZoneOffset.UTC);
  }

  /** Reads a text in either pattern or in ISO 8601; null if it is in none of them. */
  public @Nullable Moment moment(byte[] bytes, int from, int to) {
    if (!isTimestamp(bytes, from, to) && !iso.read(bytes, from, to, reading)) {
      return null;
    }
    long second = reading.epochDay * DAY_SECONDS + reading.secondOfDay;
    return new Moment(
        LocalDateTime.ofEpochSecond(second, reading.nanos, ZoneOffset.UTC), reading.zone);
  }

  public long epochMicros(byte[] bytes, int from, int to) {
    return micros(epochSecond(bytes, from, to, defaultZone), bytes, from, to);
  }

  public long localMicros(byte[] bytes, int from, int to) {
    return micros(localSecond(bytes, from, to), bytes, from, to);
  }

  public boolean hasPattern() {
    return datePattern != null || timestampPattern != null;
  }

  /** Spark infers a date only from one that has all its digits. */
  public boolean isDate(byte[] bytes, int from, int to) {
    return readDate(bytes, from, to) && (exact || datePattern != null || to - from == DATE_LENGTH);
  }

  public boolean isTimestamp(byte[] bytes, int from, int to) {
    boolean read =
        timestampPattern != null
            ? timestampPattern.read(bytes, from, to, reading)
            : iso.read(bytes, from, to, reading);
    return read || (exact && readDate(bytes, from, to));
  }

  private boolean readDate(byte[] bytes, int from, int to) {
    return datePattern != null
        ? datePattern.read(bytes, from, to, reading)
        : iso.read(bytes, from, to, reading) && !reading.hasTime;
  }

  /** Returns the seconds since 1970 that the clock shows. */
  private long readTimestamp(byte[] bytes, int from, int to) {
    if (!isTimestamp(bytes, from, to)) {
      String example = "2027-01-31 23:59:59";
      throw refusal(
          "timestamp", Option.TIMESTAMP_FORMAT, timestampPattern, example, bytes, from, to);
    }
    return reading.epochDay * DAY_SECONDS + reading.secondOfDay;
  }

  private long epochSecond(byte[] bytes, int from, int to, ZoneId otherwise) {
    long local = readTimestamp(bytes, from, to);
    ZoneId zone = reading.zone == null ? otherwise : reading.zone;
    return zone instanceof ZoneOffset offset
        ? local - offset.getTotalSeconds()
        : LocalDateTime.ofEpochSecond(local, 0, ZoneOffset.UTC).atZone(zone).toEpochSecond();
  }

  private long localSecond(byte[] bytes, int from, int to) {
    long local = readTimestamp(bytes, from, to);
    if (reading.zone != null) {
      throw ConversionException.of(
          bytes, from, to, "names a time zone; read it as an instant, which is a TIMESTAMP");
    }
    return local;
  }

  private long micros(long seconds, byte[] bytes, int from, int to) {
    if (Math.abs(seconds) >= Long.MAX_VALUE / MICROS) {
      throw ConversionException.of(bytes, from, to, "is out of range; read it as STRING");
    }
    return seconds * MICROS + reading.nanos / 1000;
  }

  private static ConversionException refusal(
      String kind,
      Option option,
      @Nullable TimePattern pattern,
      String example,
      byte[] bytes,
      int from,
      int to) {
    String expected = pattern == null ? " like " + example : " of the pattern " + pattern;
    String advice = "; correct it, or set " + option.key() + " to its pattern";
    return ConversionException.of(bytes, from, to, "is no " + kind + expected + advice);
  }
}
