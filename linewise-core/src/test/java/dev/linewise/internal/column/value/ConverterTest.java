package dev.linewise.internal.column.value;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.linewise.Option;
import dev.linewise.ReadOptions;
import dev.linewise.UsageException;
import dev.linewise.internal.bytes.Words;
import dev.linewise.internal.column.number.Numbers;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConverterTest {
  private static long word(Type.Kind kind, String text, Typing typing, ReadOptions options) {
    byte[] bytes = Arrays.copyOf(text.getBytes(UTF_8), 3 * text.length() + Words.PADDING);
    return new Converter(new Numbers(options), options, ZoneId.of("Europe/Berlin"), typing)
        .toWord(Type.of(kind), bytes, 0, text.getBytes(UTF_8).length);
  }

  private static long word(Type.Kind kind, String text) {
    return word(kind, text, Typing.EXACT, ReadOptions.defaults());
  }

  @Test
  void doublesAndFloatsAreTheNearest() {
    Random random = new Random(1);
    for (int i = 0; i < 4000; i++) {
      double wide = random.nextDouble() * Math.pow(10, random.nextInt(24) - 6);
      BigDecimal digits = BigDecimal.valueOf(random.nextLong() >> random.nextInt(20), i % 26);
      for (String text :
          List.of(
              digits.toPlainString(),
              Double.toString(wide),
              halfway(wide, Math.nextUp(wide), 17 + i % 3),
              halfway((float) wide, Math.nextUp((float) wide), 15 + i % 6))) {
        if (Double.longBitsToDouble(word(Type.Kind.DOUBLE, text)) != Double.parseDouble(text)
            || Double.longBitsToDouble(word(Type.Kind.FLOAT, text)) != Float.parseFloat(text)) {
          throw new AssertionError(text);
        }
      }
    }
  }

  private static String halfway(double low, double high, int digits) {
    BigDecimal sum = new BigDecimal(low).add(new BigDecimal(high));
    return sum.multiply(new BigDecimal("0.5")).round(new java.math.MathContext(digits)).toString();
  }

  @Test
  void integersOfEveryLength() {
    Random random = new Random(2);
    for (int i = 0; i < 2000; i++) {
      long value = random.nextLong() >> (i % 64);
      assertThat(word(Type.Kind.BIGINT, Long.toString(value))).isEqualTo(value);
    }
    for (String text : List.of("-", "1234x6789", "x23456789", "12345678:", "--1")) {
      assertThatThrownBy(() -> word(Type.Kind.BIGINT, text)).hasMessageContaining("not a number");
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
          dd.MM.yyyy                   | 29.02.2027                   |
          dd.MM.yyyy                   | 2027-01-01                   |
          dd.MM.yyyy                   | 01.01.2027 10:00             |
          """)
  void timestampsFollowTheirPattern(String pattern, String text, String expected) {
    ReadOptions options = ReadOptions.defaults().with(Option.TIMESTAMP_FORMAT, pattern);
    if (expected == null && !text.equals("2027-01-01")) {
      assertThatThrownBy(() -> word(Type.Kind.TIMESTAMP, text, Typing.EXACT, options))
          .hasMessageContainingAll(text, pattern, "timestamp-format");
    } else if (expected == null) {
      // Dates have a pattern of their own, which is not set.
      assertThat(word(Type.Kind.TIMESTAMP, text, Typing.EXACT, options))
          .isEqualTo(word(Type.Kind.TIMESTAMP, text));
    } else {
      long micros = word(Type.Kind.TIMESTAMP, text, Typing.EXACT, options);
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
          yyyy-MM-dd hh:mm | hour as HH
          yyyy-MM-ddTHH:mm | single quotes
          %Y-%m-%d         | year as yyyy
          """)
  void aPatternThatWouldLoseSomethingIsRefused(String pattern, String advice) {
    assertThatThrownBy(() -> ReadOptions.defaults().with(Option.DATE_FORMAT, pattern))
        .isInstanceOf(UsageException.class)
        .hasMessageContainingAll("date-format", advice);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          INT       | 1.0
          INT       | 1,000
          DOUBLE    | 1,000.5
          DOUBLE    | inf
          BOOLEAN   | 1
          TIMESTAMP | 2027-01-01 10:00Z
          """)
  void theRulesForSparkTakeLess(Type.Kind kind, String text) {
    ReadOptions options = ReadOptions.defaults().with(Option.DECIMAL, ".");
    assertThat(word(kind, text, Typing.EXACT, options)).isNotZero();
    assertThatThrownBy(() -> word(kind, text, Typing.SPARK_CSV, options))
        .isInstanceOf(ConversionException.class);
  }
}
