package dev.linewise.internal.format.path;

import static org.assertj.core.api.Assertions.assertThat;

import dev.linewise.internal.exec.split.Split;
import dev.linewise.internal.exec.split.SplitReader;
import dev.linewise.internal.query.Query;
import dev.linewise.internal.query.Rows;
import dev.linewise.internal.query.input.InputFile;
import dev.linewise.kit.Engines;
import dev.linewise.kit.MemoryStorage;
import dev.linewise.kit.Sample;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LongArraysTest {
  private static final List<String> ELEMENTS =
      List.of(
          "1",
          "null",
          "\"a\\nb\"",
          "{}",
          "{\"v\":2}",
          " { \"w\":[3], \"v\":\"\\u00e9\" } ",
          "[{\"v\":4}]",
          "[ ]");

  @ParameterizedTest
  @ValueSource(strings = {"id g.a g.a.v g.n", "g.a[1] g.a.w", "g"})
  void aLongRecordGivesTheRowsOfAShortOne(String fields) {
    Random random = new Random(7);
    List<String> groups = new ArrayList<>();
    for (int n = 0; n < 30; n++) {
      List<String> elements =
          random.ints(n % 6, 0, ELEMENTS.size()).mapToObj(ELEMENTS::get).toList();
      groups.add("{\"a\":[ " + String.join(",", elements) + "],\"n\":" + n + "}");
    }
    String record = "{\"g\":" + groups + ",\"x\":\"%s\",\"id\":5}\n{\"g\":{\"a\":6}}\n{\"id\":7}\n";

    List<List<String>> rows =
        rows(record.formatted("x".repeat(LongArrays.SHORTEST_RECORD)), fields);

    assertThat(rows).hasSize(77).isEqualTo(rows(record.formatted(""), fields));
  }

  @Test
  void theElementsOfALongRecordDoNotEachKeepANode() {
    String text = "{\"a\":[" + "1,".repeat(LongArrays.SHORTEST_RECORD) + "2]}";
    InputFile file = new MemoryStorage().add(Sample.of("a.jsonl", text, "explode=a"));

    try (SplitReader reader =
        new SplitReader(Split.whole(file), Query.of(List.of("a")), bad -> {})) {
      Rows rows = reader.next();
      assertThat(rows.batch().size()).isEqualTo(LongArrays.SHORTEST_RECORD + 1);
      assertThat(rows.column(0).string(rows.batch(), LongArrays.SHORTEST_RECORD)).isEqualTo("2");
      assertThat(rows.column(0).tree.size()).isLessThan(100);
    }
  }

  private static List<List<String>> rows(String text, String fields) {
    InputFile file = new MemoryStorage().add(Sample.of("a.jsonl", text, "explode=g.a"));
    return Engines.readPlanned(file, Query.of(List.of(fields.split(" ")))).values();
  }
}
