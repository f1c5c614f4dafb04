package dev.linewise;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.linewise.internal.exec.plan.Planner;
import dev.linewise.internal.exec.plan.ScanRunner;
import dev.linewise.internal.io.storage.LocalStorage;
import dev.linewise.internal.problem.OptionSyntax;
import dev.linewise.internal.query.input.Inputs;
import dev.linewise.testkit.ReaderCase;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.LongAdder;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;
import java.util.logging.StreamHandler;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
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
  @MethodSource("dev.linewise.testkit.ReaderCases#recordByRecord")
  void theSharedCasesHoldWithFieldsDecodedOnDemand(ReaderCase c) throws Exception {
    Path file = c.writeTo(folder);
    c.verify(() -> rows(Linewise.read(file).options(ReadOptions.of(c.options())), c.fields()));
  }

  @ParameterizedTest
  @MethodSource("dev.linewise.testkit.ReaderCases#sumsOfValues")
  void valuesMeanWhatTheyDoInStats(ReaderCase c) {
    c.verifySum(
        () -> {
          try (RecordReader records =
              Linewise.read(c.writeTo(folder)).options(ReadOptions.of(c.options())).open()) {
            return records.stream()
                .map(
                    record ->
                        record.hasValue(c.value())
                            ? record.decimalField(c.value())
                            : BigDecimal.ZERO)
                .toList();
          }
        });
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
  void aTitleThatIsPassedOverIsLogged() throws IOException {
    Path file = Files.writeString(folder.resolve("a.csv"), "Sales\n\nid,n\na,1\n");
    ByteArrayOutputStream log = new ByteArrayOutputStream();
    StreamHandler handler = new StreamHandler(log, new SimpleFormatter());
    Logger logger = Logger.getLogger("dev.linewise");
    logger.addHandler(handler);
    try {
      assertThat(rows(Linewise.read(file), List.of("n"))).hasToString("[[1]]");
    } finally {
      logger.removeHandler(handler);
      handler.close();
    }
    assertThat(log.toString(UTF_8)).containsOnlyOnce("passed over 2 lines of titles in " + file);
  }

  @Test
  void readsFieldsAsTheNumbersThatTheJdkReads() throws IOException {
    Random random = new Random(1);
    List<String> values = new ArrayList<>(List.of("0", "-0", "-0.0", "+7", " 1e3 ", ".5", "5."));
    for (int i = 0; i < 20_000; i++) {
      long digits = random.nextLong() >> random.nextInt(64);
      values.add(BigDecimal.valueOf(digits, random.nextInt(3) * random.nextInt(6)).toString());
    }
    Path file = Files.write(folder.resolve("values.txt"), values);
    try (RecordReader records = Linewise.read(file).open()) {
      for (String value : values) {
        assertThat(records.next()).isTrue();
        BigDecimal exact = new BigDecimal(value.strip());
        assertThat(records.decimalField("_text")).isEqualTo(exact);
        assertThat((Double) records.doubleField("_text")).isEqualTo(Double.valueOf(value));
        if (exact.stripTrailingZeros().scale() <= 0) {
          assertThat(records.longField("_text")).isEqualTo(exact.longValueExact());
        } else {
          assertThatThrownBy(() -> records.longField("_text"))
              .hasMessageContaining("read it with decimalField");
        }
        assertThat(records.longField("_line")).isEqualTo(records.line());
      }
    }
  }

  @Test
  void aFieldThatIsNoSuchNumberIsAnErrorAtItsLine() throws IOException {
    Path file = Files.writeString(folder.resolve("a.csv"), "a;b;c;d;e\n1,5e0; ;NA;1.5;1e999\n");
    ReadOptions options = ReadOptions.of(Map.of("decimal", ",", "missing", "NA"));
    try (RecordReader records = Linewise.read(file).options(options).open()) {
      assertThat(records.next()).isTrue();
      assertThat(records.doubleField("a")).isEqualTo(1.5);
      assertThat(List.of("a", "b", "c", "d"))
          .filteredOn(records::hasValue)
          .containsExactly("a", "d");
      assertThatThrownBy(() -> records.doubleField("b"))
          .hasMessageStartingWith(file + ":2: field 'b' has no value");
      assertThatThrownBy(() -> records.longField("c")).hasMessageContaining("'c' has no value");
      assertThatThrownBy(() -> records.decimalField("d"))
          .hasMessageStartingWith(file + ":2: in 'd', '1.5' does not fit the decimal comma");
      assertThatThrownBy(() -> records.doubleField("e")).hasMessageContaining("out of range");
      assertThatThrownBy(() -> records.longField("e")).hasMessageContaining("out of range");
    }
  }

  @Test
  void aFieldOfOnlyLineEndsAndSpacesHasNoValue() throws IOException {
    Path file =
        Files.writeString(folder.resolve("a.xml"), "<r>\n  <a>\n  </a>\n  <b>\n7\n</b>\n</r>");
    try (RecordReader records = Linewise.read(file).options(ReadOptions.xml("r")).open()) {
      assertThat(records.next()).isTrue();
      assertThatThrownBy(() -> records.longField("a")).hasMessageContaining("ask hasValue first");
      assertThat(List.of("a", "b")).filteredOn(records::hasValue).containsExactly("b");
      assertThat(records.longField("b")).isEqualTo(7);
    }
  }

  @Test
  void valuesAreRightWhetherOrNotTheyRepeat() throws IOException {
    Random random = new Random(2);
    List<String> values = new ArrayList<>();
    for (int i = 0; i < 1_000_000; i++) {
      int kind = i < 30_000 || i > 50_000 ? random.nextInt(50) : i;
      values.add("\0".repeat(random.nextInt(2)) + kind + "\0".repeat(random.nextInt(16)));
    }
    Path file = Files.write(folder.resolve("values.txt"), values);
    assertThat(rows(Linewise.read(file), List.of("_text")).stream().map(row -> row.get(0)).toList())
        .isEqualTo(values);
  }

  @Test
  void manyBadRecordsInABlockKeepTheirOrderAndTheGoodOnesTheirNumbers() throws IOException {
    List<String> lines = new ArrayList<>(List.of("a,b"));
    IntStream.rangeClosed(1, 200_000).forEach(i -> lines.add(i % 3 == 0 ? "," + i : "x"));
    List<Long> bad = new ArrayList<>();
    List<List<Long>> good = Collections.synchronizedList(new ArrayList<>());

    Linewise.read(Files.write(folder.resolve("a.csv"), lines))
        .options(ReadOptions.defaults().with(Option.ON_ERROR, "skip"))
        .threads(3)
        .onSkipped(record -> bad.add(record.line() - 1))
        .forEach(
            record -> good.add(List.of(record.line() - 1, record.number(), record.longField("b"))));

    good.sort(Comparator.comparing(row -> row.get(0)));
    assertThat(good)
        .isEqualTo(
            LongStream.rangeClosed(1, 200_000)
                .filter(i -> i % 3 == 0)
                .mapToObj(i -> List.of(i, i, i))
                .toList());
    assertThat(bad)
        .isEqualTo(LongStream.rangeClosed(1, 200_000).filter(i -> i % 3 != 0).boxed().toList());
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
        .index(
            new Inputs(OptionSyntax.PLAIN).resolve(List.of(file.toString()), new LocalStorage()));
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
