package dev.linewise.internal.column.number;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.linewise.Option;
import dev.linewise.ReadOptions;
import dev.linewise.internal.bytes.Words;
import dev.linewise.internal.problem.OptionSyntax;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NumbersTest {
  private final Numbers numbers = new Numbers(NumberNotation.of(ReadOptions.defaults()));

  /** Digits follow the slice, as they may in a block, and must not be taken for part of it. */
  private static byte[] padded(String text) {
    return (text + "7".repeat(Words.PADDING)).getBytes(UTF_8);
  }

  private Numbers.Outcome parse(String text) {
    return numbers.parse(padded(text), 0, text.getBytes(UTF_8).length);
  }

  @Test
  void agreesWithBigDecimalOnWhatIsANumberAndOnItsValue() {
    Random random = new Random(1);
    int[] quickly = new int[2];
    int valid = 0;
    for (int round = 0; round < 50_000; round++) {
      StringBuilder text = new StringBuilder();
      for (int part = random.nextInt(5); part >= 0; part--) {
        text.append(
            new String[] {"", "", "-", "+", ".", ".", "e", "E-", " ", "x"}[random.nextInt(10)]);
        for (int digits = random.nextInt(random.nextBoolean() ? 3 : 22); digits > 0; digits--) {
          text.append(random.nextInt(3) == 0 ? 0 : random.nextInt(10));
        }
      }
      String value = text.toString();
      if (value.isBlank()) {
        continue;
      }
      boolean isNumber =
          value.matches(" *[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?0*(1000|\\d{1,3}))? *");
      assertThat(parse(value) != Numbers.Outcome.INVALID).as(value).isEqualTo(isNumber);
      if (isNumber) {
        valid++;
        assertThat(numbers.value()).as(value).isEqualByComparingTo(value.strip());
      }
      long[] run = new long[1];
      int parsed =
          new ShortNumbers()
              .parse(
                  numbers,
                  padded("-7.7.7.77" + value),
                  new int[] {9},
                  new int[] {9 + value.length()},
                  0,
                  1,
                  run);
      long[] quick = {
        parsed == 0 ? Numbers.UNCOMMON : run[0],
        numbers.parseCommon(padded(value), 0, value.length())
      };
      for (int way = 0; way < quick.length; way++) {
        if (quick[way] != Numbers.UNCOMMON) {
          quickly[way]++;
          assertThat(BigDecimal.valueOf(quick[way], Numbers.COMMON_SCALE))
              .isEqualByComparingTo(value);
        }
      }
    }
    assertThat(Arrays.stream(quickly)).allMatch(count -> count > 500);
    assertThat(valid).isGreaterThan(2 * quickly[1]);
  }

  @Test
  void aRunOfOneScaleIsParsedUpToTheChunkWithAValueThatIsNoShortNumber() {
    Random random = new Random(2);
    String[] others = {"7", "-1.5", ".25", "3.", "1/25", "1.2.3", ".", "", "1e2", "123456789"};
    for (int round = 0; round < 500; round++) {
      int places = random.nextInt(7);
      String[] texts = new String[1 + random.nextInt(700)];
      Arrays.setAll(
          texts, i -> BigDecimal.valueOf(random.nextInt(1_000_000), places).toPlainString());
      int odd = random.nextInt(texts.length);
      int other = random.nextInt(others.length);
      texts[odd] = others[other];
      int[] starts = new int[texts.length];
      int[] ends = new int[texts.length];
      for (int i = 0; i < texts.length; i++) {
        starts[i] = i == 0 ? 9 : ends[i - 1];
        ends[i] = starts[i] + texts[i].length();
      }
      long[] values = new long[texts.length];

      int parsed =
          new ShortNumbers()
              .parse(
                  numbers,
                  padded("777777777" + String.join("", texts)),
                  starts,
                  ends,
                  0,
                  texts.length,
                  values);

      assertThat(parsed).as(texts[odd]).isEqualTo(other < 4 ? texts.length : odd / 256 * 256);
      assertThat(Arrays.copyOf(values, parsed))
          .isEqualTo(
              Arrays.stream(texts, 0, parsed)
                  .mapToLong(text -> new BigDecimal(text).movePointRight(8).longValueExact())
                  .toArray());
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"NaN", "Infinity", "0x10", "1d", "1e", "-", ".", "1 2", "--1", "１２"})
  void refusesWhatIsNoNumber(String text) {
    assertThat(parse(text)).isEqualTo(Numbers.Outcome.INVALID);
    assertThat(numbers.problem(text).worded(OptionSyntax.PLAIN))
        .startsWith("'" + text + "' is not a number");
  }

  @ParameterizedTest
  @ValueSource(strings = {"1,5", "1,234.50", "1.234,50", "1 234", "1'234"})
  void namesTheCauseOfACommaOrAThousandsSeparator(String text) {
    assertThat(parse(text)).isEqualTo(Numbers.Outcome.INVALID);
    String mark =
        numbers.problem(text).worded(OptionSyntax.PLAIN).replaceAll(".*set decimal=(.).*", "$1");
    Numbers advised =
        new Numbers(NumberNotation.of(ReadOptions.defaults().with(Option.DECIMAL, mark)));
    assertThat(advised.parse(padded(text), 0, text.length())).isEqualTo(Numbers.Outcome.SMALL);
    assertThat(advised.spelling()).isIn("1.5", "1234.50", "1234");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '!',
      quoteCharacter = '"',
      textBlock =
          """
          1,200        ! 1200      ! 1.200   ! ambiguous ! ambiguous
          -1.200       ! -1.200    ! -1200   ! -1.200    ! ambiguous
          0.125        ! 0.125     ! bad     ! 0.125     ! 0.125
          1234,567     ! bad       ! 1234.567 ! ambiguous ! 1234.567
          1.234.567    ! bad       ! 1234567 ! ambiguous ! 1234567
          1,250.50     ! 1250.50   ! bad     ! 1250.50   ! 1250.50
          1\u00a0299,9 ! bad       ! 1299.9  ! ambiguous ! 1299.9
          \u221212'000 ! -12000    ! -12000  ! -12000    ! -12000
          1,2e3        ! bad       ! 1.2e3   ! ambiguous ! 1.2e3
          1,23,456     ! bad       ! bad     ! bad       ! bad
          1 234'567    ! bad       ! bad     ! bad       ! bad
          1,234.5,6    ! bad       ! bad     ! bad       ! bad
          """)
  void eachNotationReadsGroupsAndMarksInItsOwnWay(
      String text, String point, String comma, String assumed, String either) {
    List<String> readings = new ArrayList<>();
    for (NumberNotation notation :
        List.of(
            NumberNotation.POINT,
            NumberNotation.COMMA,
            NumberNotation.ASSUMED_POINT,
            NumberNotation.EITHER)) {
      Numbers parser = new Numbers(notation);
      int length = text.getBytes(UTF_8).length;
      boolean valid = parser.parse(padded(text), 0, length) != Numbers.Outcome.INVALID;
      readings.add(valid ? parser.spelling() : parser.isAmbiguous() ? "ambiguous" : "bad");
      long[] run = new long[1];
      if (parser.parseCommon(padded(text), 0, length) != Numbers.UNCOMMON
          || new ShortNumbers()
                  .parse(
                      parser,
                      padded("777777777" + text),
                      new int[] {9},
                      new int[] {9 + length},
                      0,
                      1,
                      run)
              > 0) {
        assertThat(valid).as("the quick way under %s", notation).isTrue();
      }
    }
    assertThat(readings).containsExactly(point, comma, assumed, either);
  }

  @Test
  void underADecimalCommaAPointIsNoMark() {
    Numbers comma =
        new Numbers(NumberNotation.of(ReadOptions.defaults().with(Option.DECIMAL, ",")));
    assertThat(comma.parseCommon(padded("-1,25"), 0, 5)).isEqualTo(-125_000_000);
    assertThat(comma.parse(padded("1.25"), 0, 4)).isEqualTo(Numbers.Outcome.INVALID);
  }

  @Test
  void refusesNumbersPastItsLimits() {
    assertThat(parse("9".repeat(Numbers.MOST_DIGITS) + "e-1000")).isEqualTo(Numbers.Outcome.LARGE);
    for (String text : new String[] {"1e1001", "1e-99999999999", "9".repeat(2001)}) {
      assertThat(parse(text)).isEqualTo(Numbers.Outcome.INVALID);
      assertThat(numbers.problem(text).worded(OptionSyntax.PLAIN))
          .contains("2000 digits", "exponent of 1000")
          .hasSizeLessThan(200);
    }
  }
}
