package dev.linewise.internal.op.stats;

import static org.assertj.core.api.Assertions.assertThat;

import dev.linewise.internal.exec.pipeline.Pipeline;
import dev.linewise.internal.query.input.InputFile;
import dev.linewise.kit.MemoryStorage;
import dev.linewise.kit.Sample;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Every statistic against BigDecimal, over all the digits and exponents that a number may have. */
class ExactStatisticsTest {
  @Test
  void countSumLeastGreatestAndMeanAreExact() {
    Random random = new Random(11);
    for (int round = 0; round < 1500; round++) {
      int digits = new int[] {1, 3, 9, 17, 19, 40, 2000}[random.nextInt(round % 20 == 0 ? 7 : 6)];
      int exponents = new int[] {0, 0, 9, 30, 330, 1000}[random.nextInt(6)];
      List<String> texts = new ArrayList<>();
      for (int left = 1 + random.nextInt(random.nextBoolean() ? 2 : 40); left > 0; left--) {
        texts.add(number(random, digits, exponents));
      }
      check(texts, 1 + random.nextInt(200));
    }
    check(List.of("6.02e23"), 100);
  }

  @ParameterizedTest
  @CsvSource({"_line%2, 2", "_record%7, 7", "_line%33, 33"})
  void rowsThatTakeTurnsAreSummedExactlyPastTheRangeOfALong(String key, int groups) {
    Random random = new Random(groups);
    StringBuilder text = new StringBuilder();
    long[] sums = new long[groups];
    for (int line = 1; line <= 30_000; line++) {
      long value = (line % groups % 2 == 0 ? -1 : 1) * (99_999_999L - random.nextInt(1000));
      sums[line % groups] += value;
      text.append(value).append('\n');
    }
    StatsResult result = stats(text.toString(), List.of(key), 1 << 20);
    for (int group = 0; group < groups; group++) {
      assertThat(result.row(group)[2]).isEqualTo("" + sums[group]);
    }
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.01, 0.5, 0.99})
  void longFractionsAmongExponentsAreExact(double shareOfExponents) {
    Random random = new Random(5);
    List<String> texts = new ArrayList<>();
    for (int i = 0; i < 2000; i++) {
      boolean hasExponent = random.nextDouble() < shareOfExponents;
      texts.add(hasExponent ? number(random, 12, 9) : "3." + random.nextLong(1L << 50));
    }
    check(texts, 1 << 20);
  }

  private static String number(Random random, int mostDigits, int exponents) {
    StringBuilder text = new StringBuilder();
    random.ints(1 + random.nextInt(mostDigits), 0, 10).forEach(text::append);
    if (random.nextBoolean()) {
      text.insert(random.nextInt(text.length() + 1), '.');
    }
    return (random.nextInt(3) == 0 ? "-" : "")
        + text
        + (exponents == 0 ? "" : "e" + random.nextInt(-exponents, exponents + 1));
  }

  private static StatsResult stats(String text, List<String> keys, int splitSize) {
    List<InputFile> files =
        List.of(new MemoryStorage().add(Sample.of("a.txt", text, "split-size=" + splitSize)));
    StatsQuery query = StatsQuery.of(null, keys, false, files);
    Aggregator whole = Aggregator.sharingMemory(query).get();
    new Pipeline(files, query.query())
        .threads(1)
        .run(Aggregator.sharingMemory(query))
        .forEach(part -> whole.merge(part.toBytes()));
    return whole.result();
  }

  private static void check(List<String> texts, int splitSize) {
    String[] row = stats(String.join("\n", texts), List.of(), splitSize).row(0);

    List<BigDecimal> values = texts.stream().map(BigDecimal::new).toList();
    BigDecimal sum = values.stream().reduce(BigDecimal.ZERO, BigDecimal::add);
    assertThat(row[0]).isEqualTo("" + values.size());
    assertThat(new BigDecimal(row[1])).as("sum of %s", texts).isEqualByComparingTo(sum);
    assertThat(new BigDecimal(row[2])).isEqualByComparingTo(Collections.min(values));
    assertThat(new BigDecimal(row[3])).isEqualByComparingTo(Collections.max(values));
    BigDecimal count = BigDecimal.valueOf(values.size());
    double nearest = Double.parseDouble(sum.divide(count, new MathContext(900)).toString());
    if (Double.isFinite(nearest) && Math.abs(nearest) >= Double.MIN_NORMAL) {
      assertThat(Double.parseDouble(row[4])).as("mean of %s", texts).isEqualTo(nearest);
    } else {
      assertThat(new BigDecimal(row[4]))
          .isEqualByComparingTo(sum.divide(count, new MathContext(17)));
    }
  }
}
