package dev.linewise;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.linewise.internal.input.Inputs;
import dev.linewise.internal.plan.Planner;
import dev.linewise.internal.plan.ScanRunner;
import dev.linewise.internal.source.LocalStore;
import dev.linewise.testkit.ReaderCase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class LinewiseTest {
  @TempDir Path folder;

  private static List<List<?>> rows(Linewise files, List<String> fields) {
    List<List<?>> rows = new ArrayList<>();
    try (RecordReader records = files.open()) {
      while (records.next()) {
        rows.add(fields.stream().map(records::field).toList());
      }
      assertThat(records.next()).isFalse();
    }
    return rows;
  }

  private Path numbers(int count) throws IOException {
    String text =
        IntStream.rangeClosed(1, count).mapToObj(i -> i + "\n").collect(Collectors.joining());
    return Files.writeString(folder.resolve("numbers.txt"), text);
  }

  @ParameterizedTest
  @MethodSource("dev.linewise.testkit.ReaderCases#all")
  void theSharedCasesHoldWithFieldsDecodedOnDemand(ReaderCase c) throws Exception {
    Path file = c.writeTo(folder);
    c.verify(() -> rows(Linewise.read(file).options(ReadOptions.of(c.options())), c.fields()));
  }

  @Test
  void aRecordKnowsItsPlaceAndItsFields() throws IOException {
    Path file = Files.writeString(folder.resolve("a.csv"), "id,Note\n1,\"a\nb\"\n");
    try (RecordReader records = Linewise.read(file).open()) {
      assertThat(records.next()).isTrue();
      assertThat(records.position()).isEqualTo(new Position(file.toString(), 2, 1, 8));
      assertThat(records.endLine()).isEqualTo(3);
      assertThat(records.fieldNames()).containsExactly("id", "Note");
      assertThatThrownBy(() -> records.field("nope")).hasMessageContaining("'id', 'Note'");
      assertThat(records.field("note")).isEqualTo("a\nb");
    }
  }

  @Test
  void processesInParallelWithExactLines() throws IOException {
    Linewise file = Linewise.read(numbers(300_000)).threads(3);
    LongAdder matching = new LongAdder();
    file.forEach(record -> matching.add(record.line() == Long.parseLong(record.text()) ? 1 : 0));
    assertThat(matching.sum()).isEqualTo(300_000);
    long[] sum =
        file.collect(
            () -> new long[1],
            (total, record) -> total[0] += record.line(),
            (a, b) -> new long[] {a[0] + b[0]});
    assertThat(sum[0]).isEqualTo(300_000L * 300_001 / 2);
  }

  @Test
  void seeksToALineWithAndWithoutAnIndex() throws IOException {
    Path file = numbers(600_000);
    Linewise range = Linewise.read(file).lines(499_999, 500_000);
    List<List<?>> expected = List.of(List.of("499999", "499999"), List.of("500000", "500000"));
    assertThat(rows(range, List.of("_record", "_text"))).isEqualTo(expected);
    new Planner(ScanRunner.onThreads(2), 2, any -> 1 << 20)
        .index(new Inputs().resolve(List.of(file.toString()), new LocalStore()));
    assertThat(rows(range, List.of("_record", "_text"))).isEqualTo(expected);
    LongAdder sum = new LongAdder();
    range.forEach(record -> sum.add(record.number()));
    assertThat(sum.sum()).isEqualTo(999_999);
  }

  @Test
  void passesSkippedRecordsToAListener() throws IOException {
    Path file = Files.writeString(folder.resolve("a.csv"), "a,b\n1\n2,3\n");
    List<BadRecord> skipped = new ArrayList<>();
    ReadOptions options = ReadOptions.csv().with(Option.ON_ERROR, "skip");
    assertThat(rows(Linewise.read(file).options(options).onSkipped(skipped::add), List.of("b")))
        .isEqualTo(List.of(List.of("3")));
    assertThat(skipped).map(bad -> bad.line() + ":" + bad.text()).containsExactly("2:1");
  }
}
