package dev.linewise.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StatsTest extends InFolder {
  @ParameterizedTest
  @ValueSource(strings = {"1", "7", "1m"})
  void oddAndEvenLines(String splitSize) {
    assertThat(
            Result.of("stats", "--odd-even", "--split-size", splitSize, "../examples/data/ages.txt")
                .quietOut())
        .isEqualTo(
            """
            parity\tcount\tsum\tmin\tmax\tmean
            even\t5\t184\t18\t55\t36.8
            odd\t6\t213\t19\t56\t35.5
            """);
  }

  @Test
  void jsonHasNumbersForStatisticsAndSaysWhatWasLeftOut() throws IOException {
    Path file = write("a.jsonl", "{\"k\":7,\"v\":-1.5}\n{\"v\":null}\n");
    Result result =
        Result.of("stats", "--by=k", "--by=_line%2", "--value=v", "--output=jsonl", file);
    assertThat(result.out().lines())
        .containsExactlyInAnyOrder(
            "{\"k\":\"7\",\"_line%2\":1,\"count\":1,\"sum\":-1.5,\"min\":-1.5,\"max\":-1.5,\"mean\":-1.5}",
            "{\"k\":null,\"_line%2\":0,\"count\":0,\"sum\":null,\"min\":null,\"max\":null,\"mean\":null}");
    assertThat(result.error(0)).isEqualTo("linewise: left out 1 empty or missing value");
  }

  @Test
  void saysWhenGroupsDifferOnlyInSpaces() throws IOException {
    Path typed = write("typed.csv", "city,n\nOslo ,1\nParis,1\nParis ,2\n");
    Result result = Result.of("stats", "--by=city", typed);
    assertThat(result.out()).isEqualTo("city\tcount\nOslo \t1\nParis\t1\nParis \t1\n");
    assertThat(result.error(0)).contains("'Paris', 'Paris ' differ only in spaces");
    assertThat(Result.of("stats", "--by=city,n", typed).quietOut()).hasLineCount(4);
  }

  @Test
  void manyGroupsArePrintedInOrder() throws IOException {
    Path file = write("a.csv", "a,b\n" + "x,y\n".repeat(40_000));
    List<String> rows = IntStream.rangeClosed(1, 40_000).mapToObj(n -> n + "\t1").toList();
    assertThat(
            Result.of("stats", "--by=_record", "--threads=3", file)
                .quietOut()
                .lines()
                .skip(1)
                .toList())
        .isEqualTo(rows);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 8})
  void theFirstValueThatIsNoNumberStopsTheRun(int threads) throws IOException {
    Path file = write("a.txt", "1\n".repeat(99) + "x\u001by\n" + "z\n".repeat(99));
    Result result = Result.of("stats", "--split-size=8", "--threads", threads, file);
    assertThat(relative(result.error(1))).startsWith("a.txt:100: ").contains("x\\u001by");
    assertThat(result.out()).isEmpty();
  }

  @Test
  void aDecimalCommaHoldsOnlyInTheStringsOfJson() throws IOException {
    Path file =
        write(
            "a.jsonl",
            "{\"v\":1.200}\n{\"v\":\"1.200 \"}\n{\"v\":0.5}\n{\"v\":\"1\\u00a0000,25\"}\n");

    assertThat(Result.of("stats", "--value=v", "--decimal=,", file).quietOut())
        .contains("4\t2201.95\t");
  }

  @Test
  void theDecimalMarkIsFoundBelowARunOfMissingValues() throws IOException {
    Path file = write("a.tsv", "k\tv\n" + "a\tn/a\n".repeat(20) + "b\t1.001,5\nc\t1.200\n");

    assertThat(Result.of("stats", "--value=v", "--missing=n/a", file).out())
        .contains("2\t2201.5\t");
  }

  @Test
  void aFirstRowOfDataWithAnEmptyCellGetsAdviceThatKeepsIt() throws IOException {
    Path file = write("a.csv", "Oslo,\nRome,5\nBern,6\n");

    assertThat(Result.of("stats", file).error(1))
        .contains("set --header=false if all rows are data");
    assertThat(Result.of("stats", "--header=false", file).quietOut()).isEqualTo("count\n3\n");
  }

  @Test
  void aKeptBadValueIsNotCalledMissing() throws IOException {
    assertThat(Result.of("stats", "--on-error=keep", write("a.txt", "1\nx\n")).err())
        .contains("left out 1 empty, missing or bad value");
  }
}
