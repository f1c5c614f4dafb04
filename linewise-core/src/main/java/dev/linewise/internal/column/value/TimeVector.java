package dev.linewise.internal.column.value;

import dev.linewise.internal.column.time.Reading;
import dev.linewise.internal.column.time.TimeParser;
import dev.linewise.internal.problem.Problem;
import java.time.ZoneId;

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
  private final ZoneId defaultZone;

  // Of moments.
  private int[] nanos = {};
  private int[] offsets = {};

  TimeVector(Schema.Field field, Conversion conversion) {
    super(field, conversion);
    kind = field.type().kind();
    times = conversion.newTimeParser();
    defaultZone = conversion.zone().normalized();
  }

  public int nanos(int entry) {
    return nanos[entry];
  }

  /** The seconds that a moment's clock is ahead of UTC, or {@link #NO_ZONE}. */
  public int offset(int entry) {
    return offsets[entry];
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
    if (kind == Type.Kind.TIMESTAMP_NTZ && times.reading.zone != null) {
      return unfit(
          entry,
          Problem.Rule.TYPE,
          "names a time zone",
          "read it as an instant, which is a TIMESTAMP");
    }
    long word = word(entry);
    return word != UNUSUAL
        ? word
        : unfit(entry, Problem.Rule.TYPE, "is out of range", "read it as STRING");
  }

  private boolean read(byte[] bytes, int from, int to) {
    return switch (kind) {
      case DATE -> times.readDate(bytes, from, to);
      case MOMENT -> times.readAny(bytes, from, to);
      default -> times.readTimestamp(bytes, from, to);
    };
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
      offsets[entry] = zone == null ? NO_ZONE : Reading.offsetAt(clock, zone);
      return clock;
    }
    boolean local = kind == Type.Kind.TIMESTAMP_NTZ;
    long second =
        local ? clock : clock - Reading.offsetAt(clock, zone == null ? defaultZone : zone);
    return (local && zone != null) || Math.abs(second) >= Long.MAX_VALUE / MICROS
        ? UNUSUAL
        : second * MICROS + read.nanos / 1000;
  }
}
