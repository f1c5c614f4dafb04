package dev.linewise;

import static org.assertj.core.api.Assertions.assertThat;

import dev.linewise.internal.exec.plan.FilePlan;
import dev.linewise.internal.query.Query;
import dev.linewise.internal.query.input.InputFile;
import dev.linewise.kit.Engines;
import dev.linewise.kit.MemoryStorage;
import dev.linewise.kit.Outcome;
import dev.linewise.kit.Sample;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Corners that random inputs reach too seldom to guard. */
class CornerCasesTest {
  @Test
  void aByteOrderMarkAloneIsNoFooterLine() {
    assertThat(plan(Sample.of("a.txt", "\ufeff", "skip-footer=1")).lines()).isZero();
    assertThat(plan(Sample.of("a.txt", "a\n\ufeff", "skip-footer=1")).lines()).isEqualTo(2);
  }

  @Test
  void aSplitBelowTheSelectedLinesIgnoresAFaultOnItsWay() {
    FilePlan plan = plan(Sample.of("a.csv", "id\n1\n\"2\n3\n4\n"));
    Outcome outcome =
        Engines.readSplits(
            () -> List.of(plan.split(0, 9), plan.split(9, 12)), Query.of(List.of()).onLines(1, 2));
    assertThat(outcome.texts()).containsExactly("1");
    assertThat(outcome.error()).isNull();
  }

  @Test
  void aRangeUpToTheLastLineMeetsAnOpenRoot() {
    InputFile file = new MemoryStorage().add(Sample.of("a.xml", "<d>\n<r/>\n", "tag=r"));
    assertThat(Engines.run(file, Query.of(List.of()).onLines(1, 2), 1).error().line()).isEqualTo(2);
    assertThat(Engines.run(file, Query.of(List.of()).onLines(1, 1), 1).error()).isNull();
  }

  @ParameterizedTest
  @ValueSource(strings = {"1", "7", "1m"})
  void aPlanFailsAtAGroupOfShortLinesThatIsTooLong(String splitSize) {
    String text = "a\nb\n".repeat(5) + "1234567\n#\n1234567\n" + "a\nb\n".repeat(5);
    Sample groups =
        Sample.of("a", text, "lines-per-record=2", "comment=#", "split-size=" + splitSize);

    assertThat(plan(groups.with("max-record-size=16")).failure())
        .hasMessageStartingWith("a:11: the record is longer than 16");
    assertThat(plan(groups.with("max-record-size=17")).orThrow().end().records()).isEqualTo(11);
  }

  private static FilePlan plan(Sample sample) {
    InputFile file = new MemoryStorage().add(sample);
    return Engines.planner().plans(List.of(file)).get(0);
  }
}
