package dev.linewise.internal.op.stats;

import static org.assertj.core.api.Assertions.assertThat;

import dev.linewise.internal.exec.pipeline.Pipeline;
import dev.linewise.internal.io.storage.LocalStorage;
import dev.linewise.internal.problem.OptionSyntax;
import dev.linewise.internal.query.input.InputFile;
import dev.linewise.internal.query.input.Inputs;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SharedGroupsTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void groupsThatAreHandedOverGiveTheRowsOfThoseThatAreNot(boolean throughBytes)
      throws IOException {
    Random random = new Random(1);
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < 200_000; i++) {
      int key = random.nextInt(70_000);
      String value =
          switch (random.nextInt(500)) {
            case 0 -> "0.123456789012";
            case 1 -> "1e-30";
            case 2 -> "0." + "1".repeat(30);
            case 3 -> "";
            default -> random.nextInt(50) + ".5";
          };
      text.append(key % 3 == 0 ? "a key of more than sixteen bytes " : "")
          .append(key)
          .append('\t')
          .append(value)
          .append('\n');
    }
    List<InputFile> files =
        Inputs.of(Map.of("split-size", "50000"), OptionSyntax.PLAIN)
            .resolve(
                List.of(Files.writeString(folder.resolve("a.kv"), text).toString()),
                new LocalStorage());
    StatsQuery query = StatsQuery.of(null, List.of("key"), false, files);
    SharedGroups tight = new SharedGroups(new MemoryBudget(24 << 20));
    SharedGroups ample = new SharedGroups(new MemoryBudget(1 << 30));
    StatsResult actual = run(files, query, tight, throughBytes);
    StatsResult expected = run(files, query, ample, false);
    assertThat(List.of(tight.isUsed(), ample.isUsed())).containsExactly(true, false);
    assertThat(actual.leftOut()).isPositive().isEqualTo(expected.leftOut());
    List<List<String>> all = rows(expected);
    assertThat(rows(actual)).hasSizeGreaterThan(60_000).isEqualTo(all);
    actual.keepTop(500);
    assertThat(rows(actual))
        .isEqualTo(
            all.stream()
                .filter(row -> row.get(2) != null)
                .sorted(Comparator.comparing(row -> new BigDecimal(row.get(2)).negate()))
                .limit(500)
                .toList());
  }

  private static StatsResult run(
      List<InputFile> files, StatsQuery query, SharedGroups shared, boolean throughBytes) {
    List<Aggregator> shares =
        new Pipeline(files, query.query()).threads(3).run(() -> new Aggregator(query, shared));
    shares.subList(1, shares.size()).forEach(shares.get(0)::merge);
    if (!throughBytes) {
      return shares.get(0).result();
    }
    Aggregator copy = Aggregator.sharingMemory(query).get();
    copy.merge(shares.get(0).toBytes());
    return copy.result();
  }

  private static List<List<String>> rows(StatsResult result) {
    return IntStream.range(0, result.size()).mapToObj(i -> Arrays.asList(result.row(i))).toList();
  }
}
