package dev.linewise.internal.column.inference;

import dev.linewise.internal.bytes.Wire;
import org.jspecify.annotations.Nullable;

/**
 * A value and where it stood. The places let parts of a read be merged in any order.
 *
 * @param place rises through a read
 */
public record Sighting(long place, String text) {
  public static @Nullable Sighting earlier(@Nullable Sighting one, @Nullable Sighting other) {
    return one == null || (other != null && other.place < one.place) ? other : one;
  }

  static @Nullable Sighting moved(@Nullable Sighting sighting, long distance) {
    return sighting == null ? null : new Sighting(sighting.place + distance, sighting.text);
  }

  static void write(@Nullable Sighting sighting, Wire.Writer out) {
    out.flag(sighting != null);
    if (sighting != null) {
      out.number(sighting.place).text(sighting.text);
    }
  }

  static @Nullable Sighting read(Wire.Reader in) {
    return in.flag() ? new Sighting(in.number(), in.text()) : null;
  }
}
