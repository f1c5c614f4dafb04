package dev.linewise.internal.exec.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.linewise.internal.io.DataFile;
import dev.linewise.internal.query.Query;
import dev.linewise.internal.query.RowSink;
import dev.linewise.internal.query.input.InputFile;
import dev.linewise.kit.Compression;
import dev.linewise.kit.Engines;
import dev.linewise.kit.MemoryStorage;
import dev.linewise.kit.Outcome;
import dev.linewise.kit.Outcome.Fault;
import dev.linewise.kit.RepeatedFile;
import dev.linewise.kit.Sample;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PipelineTest {
  private static final Query ALL = Query.of(List.of());
  private static final String GOOD = "a,b\n" + "1,2\n".repeat(2000);
  private static final String BAD_FROM_2002 = GOOD + "3\n1,2\n".repeat(2000);

  private final MemoryStorage storage = new MemoryStorage(256, Integer.MAX_VALUE);

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 8})
  void theErrorIsTheFirstInFileOrder(int threads) {
    for (boolean ordered : List.of(true, false)) {
      List<InputFile> files =
          List.of(
              storage.add(Sample.of("good.csv", GOOD)),
              storage.add(Compression.GZIP.of(Sample.of("late.csv", BAD_FROM_2002), 1 << 20)),
              storage.add(Sample.of("early.csv", "a,b\n1\n")),
              storage.add(Sample.of("broken.csv.gz", "no gzip")),
              storage.add(Sample.of("large.csv", GOOD.repeat(4))));
      Outcome outcome = Engines.run(new Pipeline(files, ALL).threads(threads), ALL, ordered);

      assertThat(outcome.error().line()).isEqualTo(2002);
      assertThat(outcome.count()).isEqualTo(ordered ? 4000 : 0);
      assertThat(storage.openStreams()).isZero();
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 8})
  void skippedRecordsComeInFileOrderThoughThreadsRunFree(int threads) {
    Sample sample = Sample.of("a.csv", BAD_FROM_2002, "on-error=skip");
    List<InputFile> files =
        List.of(storage.add(Compression.ZSTD.of(sample, 1 << 20)), storage.add(sample));
    Outcome outcome = Engines.run(new Pipeline(files, ALL).threads(threads), ALL, false);

    assertThat(outcome.count()).isEqualTo(8000);
    assertThat(outcome.skipped().stream().map(Fault::line).toList())
        .isEqualTo(LongStream.range(0, 4000).map(i -> 2002 + 2 * (i % 2000)).boxed().toList());
  }

  @Test
  void filesOfDifferentFormatsAndHeadersKeepTheirOrderAndTheirOwnColumns() {
    List<InputFile> files = new ArrayList<>();
    List<List<String>> expected = new ArrayList<>();
    for (int i = 0; i < 60; i++) {
      String header = List.of("key,value\n", "value;key\n", "").get(i % 3);
      String row = List.of("k,v\n", "v;k\n", "k\tv\n").get(i % 3);
      String name = i + (header.isEmpty() ? ".kv" : ".csv");
      files.add(storage.add(Sample.of(name, header + row.repeat(3 * i))));
      for (int record = 1; record <= 3 * i; record++) {
        expected.add(List.of(name, "" + record, "v"));
      }
    }
    Query query = Query.of(List.of("_file", "_record", "value"));

    assertThat(Engines.run(new Pipeline(files, query).threads(4), query, true).values())
        .isEqualTo(expected);
  }

  @Test
  void aLineRangeStopsTheReadingOfAnEndlessPipe() {
    InputFile pipe = RepeatedFile.of("-", "a\nb\n", DataFile.UNKNOWN_LENGTH);
    assertThat(Engines.run(pipe, ALL.onLines(1_000_000, 1_000_001), 3).texts())
        .containsExactly("b", "a");
  }

  @Test
  void whatASinkThrowsStopsEveryThread() {
    InputFile pipe = RepeatedFile.of("-", "a\n", DataFile.UNKNOWN_LENGTH);
    RowSink failing =
        rows -> {
          if (rows.batch().line(0) > 1_000_000) {
            throw new IllegalStateException("the sink is full");
          }
        };
    assertThatThrownBy(() -> new Pipeline(List.of(pipe), ALL).threads(3).run(() -> failing))
        .hasMessage("the sink is full");
  }
}
