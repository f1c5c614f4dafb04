package dev.linewise.internal.column.time;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TimeBucketsTest {
  /** The zones change their clocks by an hour, by half an hour, and at midnight. */
  @ParameterizedTest
  @ValueSource(strings = {"UTC", "+05:45", "Europe/Oslo", "Australia/Lord_Howe", "America/Havana"})
  void aBucketStartsWhereJavaCutsTheTime(String name) {
    ZoneId zone = ZoneId.of(name);
    TimeBuckets minutes = new TimeBuckets(60, zone);
    TimeBuckets hours = new TimeBuckets(3600, zone);
    TimeBuckets days = new TimeBuckets(86_400, zone);
    ZoneOffsets offsets = new ZoneOffsets(zone);
    for (long second = 1_798_761_600L; second < 1_830_297_600L; second += 1747) {
      ZonedDateTime time = Instant.ofEpochSecond(second).atZone(zone);
      assertStart(minutes, second, time.truncatedTo(ChronoUnit.MINUTES));
      assertStart(hours, second, time.truncatedTo(ChronoUnit.HOURS));
      assertStart(days, second, time.toLocalDate().atStartOfDay(zone));
      LocalDateTime clock = LocalDateTime.ofEpochSecond(second, 0, ZoneOffset.UTC);
      assertEquals(clock.atZone(zone).toEpochSecond(), second - offsets.atClock(second));
    }
  }

  private static void assertStart(TimeBuckets buckets, long second, ZonedDateTime expected) {
    buckets.moveToInstant(second);
    byte[] text = new byte[IsoText.LONGEST];
    assertEquals(
        DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(expected),
        new String(text, 0, buckets.spell(text, 0), UTF_8));
    assertEquals(expected.toEpochSecond(), buckets.start());
  }
}
