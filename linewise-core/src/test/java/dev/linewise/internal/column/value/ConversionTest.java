package dev.linewise.internal.column.value;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.linewise.Option;
import dev.linewise.ReadOptions;
import dev.linewise.UsageException;
import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.column.time.TimeNotation;
import dev.linewise.internal.column.time.TimeParser;
import dev.linewise.kit.Converted;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConversionTest {

  @Test
  void doublesAndFloatsAreTheNearest() {
    Random random = new Random(1);
    List<String> texts = new ArrayList<>();
    for (int i = 0; i < 4000; i++) {
      double wide = random.nextDouble() * Math.pow(10, random.nextInt(24) - 6);
      texts.add(
          BigDecimal.valueOf(random.nextLong() >> random.nextInt(20), i % 26).toPlainString());
      texts.add(Double.toString(wide));
      texts.add((random.nextLong() >> (9 + random.nextInt(50))) + "e" + (random.nextInt(46) - 25));
      texts.add(halfway(wide, Math.nextUp(wide), 17 + i % 3));
      texts.add(halfway((float) wide, Math.nextUp((float) wide), 15 + i % 6));
    }
    assertThat(Converted.values(Type.Kind.DOUBLE, texts))
        .isEqualTo(texts.stream().map(Double::valueOf).toList());
    assertThat(Converted.values(Type.Kind.FLOAT, texts))
        .isEqualTo(texts.stream().map(text -> (double) Float.parseFloat(text)).toList());
  }

  private static String halfway(double low, double high, int digits) {
    BigDecimal sum = new BigDecimal(low).add(new BigDecimal(high));
    return sum.multiply(new BigDecimal("0.5")).round(new java.math.MathContext(digits)).toString();
  }

  @Test
  void integersOfEveryLength() {
    Random random = new Random(2);
    List<Long> values =
        IntStream.range(0, 2000).mapToObj(i -> random.nextLong() >> (i % 64)).toList();
    assertThat(Converted.values(Type.Kind.BIGINT, values.stream().map(String::valueOf).toList()))
        .isEqualTo(values);
    for (String text : List.of("-", "1234x6789", "x23456789", "12345678:", "--1")) {
      assertThatThrownBy(() -> Converted.word(Type.Kind.BIGINT, text))
          .hasMessageContaining("not a number");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          dd.MM.yyyy                   | 29.02.2028                   | 2028-02-28T23:00:00Z
          d MMM yy                     | 3 SEP 27                     | 2027-09-02T22:00:00Z
          yyyy-MM                      | 2027-07                      | 2027-06-30T22:00:00Z
          dd/MMM/yyyy:HH:mm:ss Z       | 10/Oct/2027:13:55:36 -0700   | 2027-10-10T20:55:36Z
          M/d/yyyy h:mm a              | 1/2/2027 12:05 am            | 2027-01-01T23:05:00Z
          yyyy-MM-dd'T'HH:mm:ss.SSSSSS | 2027-01-01T01:00:00.5        | 2027-01-01T00:00:00.500Z
          yyyyMMddHHmmssSSS            | 20270101010000123            | 2027-01-01T00:00:00.123Z
          yyyy-MM-dd[ HH:mm[:ss]]      | 2027-01-01 01:30             | 2027-01-01T00:30:00Z
          epoch-seconds                | 1798880400.25                | 2027-01-02T09:00:00.250Z
          epoch-seconds                | -1                           | 1969-12-31T23:59:59Z
          epoch-millis                 | 1798880400001                | 2027-01-02T09:00:00.001Z
          epoch-seconds                | 1798880400001                |
          dd.MM.yyyy hh:mm[ a]         | 01.01.2027 01:30             |
          dd.MM.yyyy                   | 29.02.2027                   |
          dd.MM.yyyy                   | 2027-01-01                   |
          dd.MM.yyyy                   | 01.01.2027 10:00             |
          """)
  void timestampsFollowTheirPattern(String pattern, String text, String expected) {
    String option = "timestamp-format=" + pattern;
    if (expected == null && !text.equals("2027-01-01")) {
      assertThatThrownBy(() -> Converted.word(Type.Kind.TIMESTAMP, text, option))
          .hasMessageContainingAll(text, pattern, "timestamp-format");
    } else if (expected == null) {
      // Dates have a pattern of their own, which is not set.
      assertThat(Converted.word(Type.Kind.TIMESTAMP, text, option))
          .isEqualTo(Converted.word(Type.Kind.TIMESTAMP, text));
    } else {
      long micros = Converted.word(Type.Kind.TIMESTAMP, text, option);
      assertThat(Instant.EPOCH.plus(micros, ChronoUnit.MICROS)).hasToString(expected);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          yyyy-mm-dd       | month as MM
          YYYY-MM-dd       | year as yyyy
          HH:mm            | gives no date
          yyyy-Q           | gives no date
          yyyy-ww          | gives no date
          dd HH:mm         | gives no date
          yyyy-MM-dd hh:mm | hour as HH
          yyyy-MM-ddTHH:mm | single quotes
          %Y-%m-%d         | year as yyyy
          """)
  void aPatternThatWouldLoseSomethingIsRefused(String pattern, String advice) {
    assertThatThrownBy(() -> ReadOptions.defaults().with(Option.DATE_FORMAT, pattern))
        .isInstanceOf(UsageException.class)
        .hasMessageContainingAll("date-format", advice);
  }

  @Test
  void isoTimesAreReadAsJavaReadsThem() {
    Random random = new Random(3);
    TimeParser times = new TimeParser(TimeNotation.of(ReadOptions.defaults()), true);
    for (int i = 0; i < 20_000; i++) {
      char[] text =
          DateTimeFormatter.ISO_LOCAL_DATE_TIME
              .format(
                  LocalDateTime.ofEpochSecond(
                      random.nextLong(-62_000_000_000L, 253_000_000_000L), 0, ZoneOffset.UTC))
              .toCharArray();
      text[random.nextInt(text.length)] = "01239/;x\u00b9".charAt(random.nextInt(9));
      byte[] bytes = new String(text).getBytes(ISO_8859_1);
      Long expected;
      try {
        expected = LocalDateTime.parse(new String(text)).toEpochSecond(ZoneOffset.UTC);
      } catch (DateTimeException e) {
        expected = null;
      }
      assertThat(
              times.readTimestamp(Bytes.padded(bytes), 0, bytes.length)
                  ? times.reading.clockSecond()
                  : null)
          .as(new String(text))
          .isEqualTo(expected);
    }
  }
}
