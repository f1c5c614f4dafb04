package dev.linewise.internal.op.stats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.linewise.DataException;
import dev.linewise.UsageException;
import dev.linewise.internal.exec.pipeline.Pipeline;
import dev.linewise.internal.io.storage.LocalStorage;
import dev.linewise.internal.problem.OptionSyntax;
import dev.linewise.internal.query.GroupKey;
import dev.linewise.internal.query.input.InputFile;
import dev.linewise.internal.query.input.Inputs;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AggregatorTest {
  @TempDir Path folder;
  private final Map<String, String> options = new HashMap<>();
  private long leftOut;

  /** Runs on tiny blocks, and merges every other thread's share through its bytes. */
  private List<String> stats(String name, String text, String value, String... by)
      throws IOException {
    Path path = Files.writeString(folder.resolve(name), text);
    options.putIfAbsent("split-size", "7");
    List<InputFile> files =
        Inputs.of(options, OptionSyntax.PLAIN)
            .resolve(List.of(path.toString()), new LocalStorage());
    StatsQuery query = StatsQuery.of(value, List.of(by), false, files);
    List<Aggregator> shares =
        new Pipeline(files, query.query()).threads(4).run(Aggregator.sharingMemory(query));
    Aggregator all = Aggregator.sharingMemory(query).get();
    for (int i = 0; i < shares.size(); i++) {
      if (i % 2 == 0) {
        all.merge(shares.get(i).toBytes());
      } else {
        all.merge(shares.get(i));
      }
    }
    StatsResult result = all.result();
    leftOut = result.leftOut();
    List<String> rows = new ArrayList<>();
    for (int i = 0; i < result.size(); i++) {
      rows.add(String.join("|", Arrays.asList(result.row(i))));
    }
    return rows;
  }

  @Test
  void averagesOddAndEvenLines() throws IOException {
    assertThat(stats("a.txt", "22\n18\n34\n46\n19\n24\n56\n55\n33\n41\n49\n", null, "_line%2"))
        .containsExactly("0|5|184|18|55|36.8", "1|6|213|19|56|35.5");
  }

  @Test
  void sumsAreExactAndNeverOverflow() throws IOException {
    assertThat(stats("a.txt", "0.1\n0.2\n", null)).containsExactly("2|0.3|0.1|0.2|0.15");
    assertThat(stats("b.txt", "1e30\n1\n-1e30\n", null).get(0)).startsWith("3|1|-1000");
    assertThat(stats("c.txt", "9999999999\n".repeat(100), null))
        .containsExactly("100|999999999900|9999999999|9999999999|9999999999");
    assertThat(stats("d.txt", "-9223372036854775808\n".repeat(4), null).get(0))
        .startsWith("4|-36893488147419103232|");
  }

  @Test
  void aMeanThatNoDoubleHoldsKeepsItsDigits() throws IOException {
    assertThat(new BigDecimal(stats("a.txt", "1e400\n2e400\n", null).get(0).split("\\|", -1)[4]))
        .isEqualByComparingTo("1.5e400");
  }

  @Test
  void agreesWithBigDecimalOnRandomGroups() throws IOException {
    Random random = new Random(2);
    Map<String, List<BigDecimal>> groups = new TreeMap<>();
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < 20_000; i++) {
      int group = random.nextInt(3000);
      String key = "k".repeat(group % 40) + group;
      String value =
          switch (random.nextInt(group % 4 + 1)) {
            case 0 -> BigDecimal.valueOf(random.nextInt(), random.nextInt(5)).toPlainString();
            case 1 ->
                Double.toString(random.nextGaussian() * Math.pow(10, random.nextInt(40) - 20));
            case 2 -> Long.toString(random.nextLong());
            default -> " +" + random.nextInt(100) + ". ";
          };
      groups.computeIfAbsent(key, k -> new ArrayList<>()).add(new BigDecimal(value.strip()));
      text.append(key).append('\t').append(value).append('\n');
    }
    options.put("split-size", "4k");
    List<String> rows = stats("a.kv", text.toString(), null, "key");
    assertThat(rows.stream().map(row -> row.split("\\|", -1)[0]))
        .containsExactlyElementsOf(groups.keySet());
    for (String row : rows) {
      String[] cells = row.split("\\|", -1);
      List<BigDecimal> values = groups.get(cells[0]).stream().sorted().toList();
      BigDecimal sum = values.stream().reduce(BigDecimal.ZERO, BigDecimal::add);
      BigDecimal mean = sum.divide(BigDecimal.valueOf(values.size()), new MathContext(200));
      assertThat(cells[1]).isEqualTo(Integer.toString(values.size()));
      assertThat(new BigDecimal(cells[2])).isEqualByComparingTo(sum);
      assertThat(new BigDecimal(cells[3])).isEqualByComparingTo(values.get(0));
      assertThat(new BigDecimal(cells[4])).isEqualByComparingTo(values.get(values.size() - 1));
      assertThat(Double.parseDouble(cells[5])).isEqualTo(Double.parseDouble(mean.toString()));
    }
  }

  @Test
  void sortsNumbersBySizeTextByCodePointAndMissingLast() throws IOException {
    options.put("missing", "NA");
    String table = "a,b\nx\0,1\nNA,1\nx,2\n,3\n北,1\nx,NA\nx\1,1\nx,10\n";
    assertThat(stats("a.csv", table, null, "a", "b"))
        .containsExactly(
            "|3|1", "x|10|1", "x|2|1", "x|null|1", "x\0|1|1", "x\1|1|1", "北|1|1", "null|1|1");
    assertThat(stats("a.csv", table, null, "a"))
        .containsExactly("|1", "x|3", "x\0|1", "x\1|1", "北|1", "null|1");
    assertThat(
            stats("b.txt", "1\n".repeat(12), null, "_record%11").stream()
                .map(r -> r.split("\\|", -1)[0]))
        .containsExactly("0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "10");
  }

  @Test
  void leavesOutAndCountsEmptyAndMissingValues() throws IOException {
    options.put("missing", "NA");
    assertThat(stats("a.csv", "k,v\na,1\na,\nb, NA\na, \n", "v", "k"))
        .containsExactly("a|1|1|1|1|1", "b|0|null|null|null|null");
    assertThat(leftOut).isEqualTo(3);
  }

  @Test
  void anEmptyInputHasOneRowWithoutKeysAndNoneWithThem() throws IOException {
    assertThat(stats("a.txt", "", null)).containsExactly("0|null|null|null|null");
    assertThat(stats("a.csv", "", "v", "k")).isEmpty();
  }

  @Test
  void theFirstValueThatIsNoNumberStopsTheRun() {
    assertThatThrownBy(() -> stats("a.txt", "1\n".repeat(50) + "abc\n" + "x\n".repeat(50), null))
        .isInstanceOf(DataException.class)
        .hasMessageContaining("a.txt:51: 'abc' is not a number");
  }

  @Test
  void aSkippedRecordMakesNoGroup() throws IOException {
    options.put("on-error", "skip");
    assertThat(stats("a.csv", "k,v\na,1\nb,x\nc,1,2\na,3\n", "v", "k"))
        .containsExactly("a|2|4|1|3|2");
    assertThat(leftOut).isZero();
  }

  @Test
  void refusesAModulusThatIsNoPositiveNumber() {
    assertThatThrownBy(() -> GroupKey.parse("_line%0")).isInstanceOf(UsageException.class);
    assertThat(GroupKey.parse("rate%").field()).isEqualTo("rate%");
  }
}
