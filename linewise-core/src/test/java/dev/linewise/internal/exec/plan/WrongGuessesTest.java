package dev.linewise.internal.exec.plan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.linewise.internal.exec.split.Split;
import dev.linewise.internal.query.Query;
import dev.linewise.internal.query.input.InputFile;
import dev.linewise.kit.Engines;
import dev.linewise.kit.MemoryStorage;
import dev.linewise.kit.Outcome;
import dev.linewise.kit.Sample;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** On files made to mislead every guess, the result is right and the work is linear. */
class WrongGuessesTest {
  private static final int SPLITS = 256;
  private static final int SPLIT_SIZE = 4096;
  private static final int BYTES = SPLITS * SPLIT_SIZE;

  static Stream<Arguments> misleading() {
    return Stream.of(
        file(
            "quotes that seem to open",
            Sample.of("a.csv", "\"\n\"\n".repeat(BYTES / 4), "header=false"),
            BYTES / 4),
        file(
            "rows inside one cell",
            Sample.of("a.csv", "a,b\n1,\"" + "2,x\n".repeat(BYTES / 4) + "\"\n3,y\n"),
            2),
        file(
            "separators that overlap",
            Sample.of("a", "b" + "a".repeat(BYTES), "format=multiline", "separator=aa"),
            BYTES / 2),
        file(
            "groups of lines that all look alike",
            Sample.of("a", "abc\n".repeat(BYTES / 4), "lines-per-record=128"),
            BYTES / 512),
        file(
            "groups of lines that look like the first from another line",
            Sample.of("a", "a\nb\n" + "b\na\n".repeat(BYTES / 4), "lines-per-record=2"),
            BYTES / 4 + 1),
        file(
            "records inside a comment",
            Sample.of(
                "a.xml", "<d><r/><!--" + "<r>1</r>".repeat(BYTES / 8) + "--><r/></d>", "tag=r"),
            2),
        file(
            "records inside a record",
            Sample.of("a.xml", "<d><r>" + "<r>1</r>".repeat(BYTES / 8) + "</r><r/></d>", "tag=r"),
            2));
  }

  @ParameterizedTest
  @MethodSource("misleading")
  void planningTakesFewRoundsAndFewReadings(Sample sample, long records) {
    MemoryStorage storage = new MemoryStorage();
    List<Integer> rounds = new ArrayList<>();
    ScanRunner counting =
        requests -> {
          rounds.add(requests.size());
          return Engines.REMOTE.run(requests);
        };
    List<Split> splits =
        new Planner(counting, 1, file -> SPLIT_SIZE).splits(List.of(storage.add(sample)));

    assertThat(rounds.size()).isBetween(1, 7);
    assertThat(storage.takeBytesRead()).isLessThan(6L * BYTES);
    assertThat(Engines.readSplits(() -> splits, Query.counting())).isEqualTo(counted(records));
    assertThat(storage.takeBytesRead()).isLessThan(3L * BYTES);
  }

  @ParameterizedTest
  @MethodSource("misleading")
  void thePipelineReadsEachByteOnce(Sample sample, long records) {
    MemoryStorage storage = new MemoryStorage(SPLIT_SIZE, Integer.MAX_VALUE);
    InputFile file = storage.add(sample);
    file.layout();
    long preamble = storage.takeBytesRead();

    assertThat(Engines.run(file, Query.counting(), 3)).isEqualTo(counted(records));
    assertThat(storage.takeBytesRead()).isLessThanOrEqualTo(preamble + file.length());
  }

  @Test
  void groupsOfLinesThatBeginAlikeArePlannedInOneRound() {
    Sample reads =
        Sample.of("a", "@r1\nGATT\n+\n@III\n@r2\nACA\n+\n+II\n".repeat(3000), "lines-per-record=4");
    List<Integer> rounds = new ArrayList<>();
    ScanRunner counting =
        requests -> {
          rounds.add(requests.size());
          return Engines.REMOTE.run(requests);
        };

    List<Split> splits =
        new Planner(counting, 1, file -> SPLIT_SIZE)
            .splits(List.of(new MemoryStorage().add(reads)));

    assertThat(rounds).containsExactly(splits.size());
    assertThat(Engines.readSplits(() -> splits, Query.counting())).isEqualTo(counted(6000));
  }

  private static Outcome counted(long records) {
    return new Outcome(List.of(), records, List.of(), null);
  }

  private static Arguments file(String name, Sample sample, long records) {
    return Arguments.of(Named.of(name, sample), records);
  }
}
