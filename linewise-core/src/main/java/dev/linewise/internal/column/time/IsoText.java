package dev.linewise.internal.column.time;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.LocalDate;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/**
 * Spells times in ISO 8601. Each method writes into room for {@link #LONGEST} bytes, and returns
 * where its text ends.
 */
public final class IsoText {
  public static final int LONGEST = "2027-01-31T10:05:00.123456789+01:00:00".length();
  private static final byte[] CLOCK = "0000-00-00T00:00:00.000000000".getBytes(UTF_8);

  private IsoText() {}

  public static int date(long epochDay, byte[] target, int at) {
    LocalDate date = LocalDate.ofEpochDay(epochDay);
    System.arraycopy(CLOCK, 0, target, at, CLOCK.length);
    putDigits(date.getYear(), target, at + 4);
    putDigits(date.getMonthValue(), target, at + 7);
    putDigits(date.getDayOfMonth(), target, at + 10);
    return at + 10;
  }

  /** Spells the second since 1970 that a clock shows. The fraction has no zeros at its end. */
  public static int timestamp(
      long clock, int nanos, @Nullable ZoneOffset offset, byte[] target, int at) {
    date(Math.floorDiv(clock, Reading.DAY_SECONDS), target, at);
    int time = (int) Math.floorMod(clock, Reading.DAY_SECONDS);
    putDigits(time / 3600, target, at + 13);
    putDigits(time / 60 % 60, target, at + 16);
    putDigits(time % 60, target, at + 19);
    int end = at + (nanos == 0 ? 19 : CLOCK.length);
    putDigits(nanos, target, end);
    while (nanos != 0 && target[end - 1] == '0') {
      end--;
    }
    String suffix = offset == null ? "" : offset.getId();
    for (int i = 0; i < suffix.length(); i++) {
      target[end++] = (byte) suffix.charAt(i);
    }
    return end;
  }

  private static void putDigits(int number, byte[] target, int end) {
    for (int rest = number, at = end - 1; rest > 0; rest /= 10) {
      target[at--] = (byte) ('0' + rest % 10);
    }
  }
}
