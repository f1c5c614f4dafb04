package dev.linewise;

import static org.assertj.core.api.Assertions.assertThat;

import dev.linewise.internal.input.InputFile;
import dev.linewise.internal.plan.FilePlan;
import dev.linewise.internal.read.Selection;
import dev.linewise.kit.Engines;
import dev.linewise.kit.MemoryStore;
import dev.linewise.kit.Outcome;
import dev.linewise.kit.Sample;
import java.util.List;
import org.junit.jupiter.api.Test;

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
            () -> List.of(plan.split(0, 9), plan.split(9, 12)),
            Selection.of(List.of()).onLines(1, 2));
    assertThat(outcome.texts()).containsExactly("1");
    assertThat(outcome.error()).isNull();
  }

  @Test
  void aRangeUpToTheLastLineMeetsAnOpenRoot() {
    InputFile file = new MemoryStore().add(Sample.of("a.xml", "<d>\n<r/>\n", "tag=r"));
    assertThat(Engines.run(file, Selection.of(List.of()).onLines(1, 2), 1).error().line())
        .isEqualTo(2);
    assertThat(Engines.run(file, Selection.of(List.of()).onLines(1, 1), 1).error()).isNull();
  }

  private static FilePlan plan(Sample sample) {
    InputFile file = new MemoryStore().add(sample);
    return Engines.planner().plans(List.of(file)).get(0);
  }
}
