package dev.linewise.internal.exec.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.linewise.internal.io.DataFile;
import dev.linewise.internal.query.Query;
import dev.linewise.internal.query.input.InputFile;
import dev.linewise.kit.Compression;
import dev.linewise.kit.Engines;
import dev.linewise.kit.MemoryStorage;
import dev.linewise.kit.Outcome;
import dev.linewise.kit.RepeatedFile;
import dev.linewise.kit.Sample;
import dev.linewise.kit.SplitKit;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LongRecordsTest {
  private static final Query ALL = Query.of(List.of());

  /** Just below and above the room in front of a block, and longer than a block. */
  @ParameterizedTest
  @ValueSource(ints = {65_535, 66_000, 300_000})
  void areReadWholeInEveryWay(int length) {
    String text = "x".repeat(length);
    String quoted = "\"" + ("y".repeat(995) + ",\r\n\"\"").repeat(length / 1000) + "\"";
    Sample lines = Sample.of("a.txt", "a\n" + text + "\r\n" + text + "\nb\n" + text);
    Sample table = Sample.of("a.csv", "a\n" + quoted + "\nb\n" + quoted);

    assertThat(SplitKit.spotCheck(lines, 3).texts()).containsExactly("a", text, text, "b", text);
    assertThat(SplitKit.spotCheck(table, 3).texts()).containsExactly(quoted, "b", quoted);
  }

  @Test
  void areReadWholeFromACompressedRangeThatHoldsMoreThanIsReadAhead() {
    List<String> lines = List.of("a", "x".repeat(9 << 20), "b", "y".repeat(3 << 20), "c");
    Sample sample = Compression.BGZF.of(Sample.of("a.txt", String.join("\n", lines)), 60_000);
    for (Sample sized : List.of(sample, sample.with("split-size=5000"))) {
      assertThat(Engines.run(new MemoryStorage().add(sized), ALL, 2).texts().equals(lines))
          .isTrue();
      assertThat(Engines.readPlanned(new MemoryStorage().add(sized), ALL).texts().equals(lines))
          .isTrue();
    }
  }

  @Test
  void shortOnesKeepTheirNumbersInACompressedRangeThatHoldsMoreThanIsReadAhead() {
    int rows = 1_200_000;
    Sample plain = Sample.of("a.csv", "a,b\n" + "1,\"x\ny\"\n".repeat(rows) + "2,z");
    Sample sample = Compression.BGZF.of(plain, 60_000);
    Query last = Query.of(List.of("_line", "_record", "b")).onLines(2L * rows + 1, Long.MAX_VALUE);
    for (Sample sized : List.of(sample, sample.with("split-size=5000"))) {
      assertThat(Engines.run(new MemoryStorage().add(sized), last, 2).values())
          .containsExactly(List.of("2400002", "1200001", "z"));
    }
  }

  @Test
  void aPreambleAndAFooterMayBeLongerThanABlock() {
    String junk = ("\"" + "x".repeat(98) + "\n").repeat(3000);
    String text = junk + ("#" + "x".repeat(9999) + "\n").repeat(120) + "a;b\n1;2\n3;4\n" + junk;
    Sample sample =
        Sample.of(
            "a.csv", text, "skip-lines=3000", "comment=#", "skip-footer=3000", "split-size=100k");
    Query query = Query.of(List.of("_line", "b"));
    for (Outcome outcome :
        List.of(
            Engines.run(new MemoryStorage().add(sample), query, 2),
            Engines.run(new MemoryStorage().pipe(sample), query, 2),
            Engines.readPlanned(new MemoryStorage().add(sample), query))) {
      assertThat(outcome.values()).containsExactly(List.of("3122", "2"), List.of("3123", "4"));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "x, lines, skip-lines=0",
    "x, csv, header=false",
    "'\"x\n\"', csv, header=true",
    "'x\n', multiline, start=^y",
    "'x\n', multiline, separator=;",
    "'x\n', multiline, lines-per-record=1000000000",
    "x, lines, skip-footer=1",
    "x, jsonl, skip-lines=0",
    "<r>, pseudo-xml, tag=r",
    "<r>xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx</r, xml, tag=r",
  })
  void oneWithoutEndIsRefusedAfterLittleReading(String text, String format, String option) {
    String[] options = {"format=" + format, option, "max-record-size=100k"};
    InputFile pipe = RepeatedFile.of("a", text, DataFile.UNKNOWN_LENGTH, options);
    InputFile file = RepeatedFile.of("a", text, 1L << 40, options);
    InputFile whole = RepeatedFile.of("a", text, 1L << 40, options);

    for (Outcome outcome :
        List.of(
            Engines.run(pipe, ALL, 2),
            Engines.run(file, ALL, 2),
            Engines.readPlanned(whole, ALL))) {
      assertThat(outcome.error()).isNotNull();
      assertThat(outcome.error().line()).isLessThanOrEqualTo(1);
    }
    assertThat(List.of(pipe.bytesRead(), file.bytesRead())).allMatch(bytes -> bytes < 16 << 20);
  }
}
