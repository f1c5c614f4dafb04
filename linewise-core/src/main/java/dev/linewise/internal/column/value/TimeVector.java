package dev.linewise.internal.column.value;

import dev.linewise.internal.column.time.Reading;
import dev.linewise.internal.column.time.TimeParser;
import dev.linewise.internal.column.time.ZoneOffsets;
import dev.linewise.internal.problem.Problem;
import dev.linewise.internal.problem.Texts;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Dates, timestamps and moments. The word of a moment is the second since 1970 that its clock
 * shows.
 */
public final class TimeVector extends ParsedVector {
  /** In place of an offset: the moment names no zone. */
  public static final int NO_ZONE = Integer.MIN_VALUE;

  private static final long MICROS = 1_000_000;

  private final Type.Kind kind;
  private final TimeParser times;

  /** See {@link ConversionPolicy#adviceOnLoss}. */
  private final @Nullable String adviceOnLoss;

  /** The zone of timestamps that name none. */
  private final ZoneOffsets defaultZone;

  /** The last zone that a value named, unless that was an offset. */
  private ZoneOffsets namedZone;

  // The fraction and the zone's offset of each moment.
  private int[] nanos = {};
  private int[] offsets = {};

  TimeVector(Schema.Field field, Conversion conversion) {
    super(field, conversion);
    kind = field.type().kind();
    times = conversion.newTimeParser();
    adviceOnLoss = conversion.policy().adviceOnLoss();
    defaultZone =
        new ZoneOffsets(
            Objects.requireNonNullElse(conversion.notation().times().zone(), conversion.zone()));
    namedZone = defaultZone;
  }

  public int nanos(int entry) {
    return nanos[entry];
  }

  /** The seconds that a moment's clock is ahead of UTC, or {@link #NO_ZONE}. */
  public int offset(int entry) {
    return offsets[entry];
  }

  /** A moment's own offset, or else that of {@code time-zone}, or else {@link #NO_ZONE}. */
  public int settledOffset(int entry) {
    return offsets[entry] == NO_ZONE && conversion.notation().times().zone() != null
        ? defaultZone.atClock(words[entry])
        : offsets[entry];
  }

  @Override
  boolean parseUsual(byte[] bytes, int[] starts, int[] ends, int count) {
    boolean all = true;
    for (int i = 0; i < count; i++) {
      words[i] = starts[i] != ends[i] && read(bytes, starts[i], ends[i]) ? word(i) : UNUSUAL;
      all &= words[i] != UNUSUAL;
    }
    return all;
  }

  @Override
  long parse(int entry, byte[] bytes, int from, int to) {
    if (!read(bytes, from, to)) {
      return unfit(
          () ->
              kind == Type.Kind.DATE
                  ? times.notADate(text(entry))
                  : times.notATimestamp(text(entry)));
    }
    long word = word(entry);
    if (word == UNUSUAL && adviceOnLoss != null) {
      return times.reading.nanos % 1000 != 0
          ? unfit(entry, Problem.Rule.RANGE, "is finer than a microsecond", adviceOnLoss)
          : unfit(
              () ->
                  Problem.ambiguous(
                      Texts.quoted(text(entry))
                          + (kind == Type.Kind.TIMESTAMP
                              ? " names no time zone, but the first time does"
                              : " names a time zone, but the column has none"),
                      "set {time-zone} to the zone of the times that name none"));
    }
    return word != UNUSUAL
        ? word
        : unfit(
            entry,
            Problem.Rule.TYPE,
            "names a time zone",
            "read it as an instant, which is a TIMESTAMP");
  }

  private boolean read(byte[] bytes, int from, int to) {
    return kind == Type.Kind.DATE
        ? times.readDate(bytes, from, to)
        : times.readTimestamp(bytes, from, to);
  }

  /** The word of what was read last; {@link #UNUSUAL} if it does not fit the type. */
  private long word(int entry) {
    Reading read = times.reading;
    ZoneId zone = read.zone;
    long clock = read.clockSecond();
    if (kind == Type.Kind.DATE) {
      return read.epochDay;
    }
    if (kind == Type.Kind.MOMENT) {
      if (nanos.length < words.length) {
        nanos = new int[words.length];
        offsets = new int[words.length];
      }
      nanos[entry] = read.nanos;
      offsets[entry] = zone == null ? NO_ZONE : offsetAt(clock, zone);
      return clock;
    }
    boolean local = kind == Type.Kind.TIMESTAMP_NTZ;
    if (adviceOnLoss != null
        && (read.nanos % 1000 != 0
            || (!local && zone == null && conversion.notation().times().zone() == null))) {
      return UNUSUAL;
    }
    long second =
        local ? clock : clock - (zone == null ? defaultZone.atClock(clock) : offsetAt(clock, zone));
    return local && zone != null ? UNUSUAL : second * MICROS + read.nanos / 1000;
  }

  private int offsetAt(long clock, ZoneId zone) {
    if (zone instanceof ZoneOffset offset) {
      return offset.getTotalSeconds();
    }
    namedZone = namedZone.zone().equals(zone) ? namedZone : new ZoneOffsets(zone);
    return namedZone.atClock(clock);
  }
}
