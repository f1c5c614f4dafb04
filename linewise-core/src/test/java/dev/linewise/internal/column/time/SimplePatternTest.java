package dev.linewise.internal.column.time;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.linewise.internal.bytes.Bytes;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SimplePatternTest {
  private static final LocalDate LAST_DAY = LocalDate.of(2028, 3, 10);

  @ParameterizedTest
  @ValueSource(
      strings = {
        "dd/MMM/yyyy:HH:mm:ss Z",
        "MMM [ ]d HH:mm:ss[.SSSSSSSSS]",
        "yyyy-MM-dd'T'HH:mm:ss.SSSXXX",
        "M/d/yyyy H:mm",
        "yyyyMMddHHmmss",
        "dd.MM.yyyy",
        "dd.MM.",
        "yyyy-MM-dd[ HH:mm]",
        "yyyy-MM-dd HH:mm:ss,SSS"
      })
  void itReadsWhatTheFormatterReadsAndNothingElse(String pattern) {
    TimePattern oracle = new TimePattern(pattern, LAST_DAY);
    SimplePattern simple = SimplePattern.of(pattern, pattern.contains("y") ? null : LAST_DAY);
    Random random = new Random(pattern.hashCode());
    int taken = 0;
    for (int i = 0; i < 3000; i++) {
      ZoneOffset offset = ZoneOffset.ofTotalSeconds(900 * random.nextInt(-48, 57));
      StringBuilder text =
          new StringBuilder(
              DateTimeFormatter.ofPattern(pattern, Locale.US)
                  .format(
                      Instant.ofEpochMilli(random.nextLong(4_000_000_000_000L)).atZone(offset)));
      if (i % 2 == 1) {
        int at = random.nextInt(text.length());
        text.replace(
            at,
            at + random.nextInt(3),
            List.of("", "0", "3", "9", " ", ":", "-", "x").get(random.nextInt(8)));
      }
      byte[] bytes = text.toString().getBytes(UTF_8);
      Reading quick = new Reading();
      Reading slow = new Reading();
      if (simple.read(Bytes.padded(bytes), 0, bytes.length, quick)) {
        taken++;
        assertThat(oracle.readByFormatter(text.toString(), slow)).as("%s", text).isTrue();
        assertThat(parts(quick)).as("%s", text).isEqualTo(parts(slow));
      }
    }
    assertThat(taken).isGreaterThan(1450);
  }

  private static List<Object> parts(Reading reading) {
    return Arrays.asList(reading.clockSecond(), reading.nanos, reading.hasTime, reading.zone);
  }
}
