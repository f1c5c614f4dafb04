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
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SharedGroupsTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void groupsThatAreHandedOverAndRowsThatPassByAddUpExactly(boolean throughBytes)
      throws IOException {
    Random random = new Random(1);
    StringBuilder text = new StringBuilder();
    Map<String, Summary> expected = new TreeMap<>();
    long leftOut = 0;
    for (int i = 0; i < 260_000; i++) {
      // At first keys repeat, and later they seldom do.
      int key = random.nextInt(i < 60_000 ? 20_000 : 700_000);
      String value =
          switch (random.nextInt(500)) {
            case 0 -> "0.123456789012";
            case 1 -> "1e-30";
            case 2 -> "0." + "1".repeat(30);
            case 3 -> "";
            default -> random.nextInt(50) + ".5";
          };
      String name =
          (key % 1000 == 0
                  ? "x".repeat(WaitingRows.LONGEST_KEY - 5)
                  : key % 3 == 0 ? "a key of more than sixteen bytes " : "")
              + key;
      text.append(name).append('\t').append(value).append('\n');
      BigDecimal number = value.isEmpty() ? null : new BigDecimal(value);
      expected.merge(
          name,
          number == null ? Summary.NONE : new Summary(1, number, number, number),
          Summary::plus);
      leftOut += number == null ? 1 : 0;
    }
    List<InputFile> files =
        Inputs.of(Map.of("split-size", "50000"), OptionSyntax.PLAIN)
            .resolve(
                List.of(Files.writeString(folder.resolve("a.kv"), text).toString()),
                new LocalStorage());
    StatsQuery query = StatsQuery.of(null, List.of("key"), false, files);
    StatsResult actual =
        run(files, query, new SharedGroups(new MemoryBudget(64 << 20)), throughBytes);

    assertThat(actual.leftOut()).isPositive().isEqualTo(leftOut);
    List<List<String>> all = new ArrayList<>();
    expected.forEach(
        (key, of) ->
            all.add(
                of.count() == 0
                    ? Arrays.asList(key, "0", null, null, null, null)
                    : List.of(
                        key,
                        "" + of.count(),
                        Summary.show(of.sum()),
                        Summary.show(of.min()),
                        Summary.show(of.max()),
                        of.mean())));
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
        new Pipeline(files, query.query()).threads(2).run(() -> new Aggregator(query, shared));
    assertThat(shares).anyMatch(Aggregator::hasSharedRows);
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
