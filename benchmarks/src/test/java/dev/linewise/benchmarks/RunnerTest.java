package dev.linewise.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.linewise.benchmarks.contenders.Contender;
import dev.linewise.benchmarks.contenders.Output;
import dev.linewise.benchmarks.contenders.UnixTools;
import dev.linewise.benchmarks.data.DataFolder;
import dev.linewise.benchmarks.data.Shape;
import dev.linewise.benchmarks.report.Result;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@DisabledOnOs(OS.WINDOWS)
class RunnerTest {
  private static final Contender GROUPS = printing(Output.GROUPS, "a\\t2\\t0.3\\nb\\t3\\t7\\n");

  @TempDir Path folder;

  @Test
  void groupsAgreeInAnyOrderAndDespiteRounding() throws Exception {
    Contender rounded = printing(Output.GROUPS, "b\\t3\\t7.0\\na\\t2\\t0.30000000000000004\\n");

    assertThat(run(GROUPS, rounded, Scale.FULL).ratio()).isPositive();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "a\\t2\\t0.3\\n",
        "a\\t2\\t0.3\\nc\\t3\\t7\\n",
        "a\\t3\\t0.3\\nb\\t2\\t7\\n",
        "a\\t2\\t7\\nb\\t3\\t0.3\\n",
        "a\\t2\\t-0.3\\nb\\t3\\t7\\n",
        "a\\t2\\t0.3001\\nb\\t3\\t7\\n"
      })
  void differentGroupsFail(String printed) {
    assertDisagree(GROUPS, printing(Output.GROUPS, printed));
  }

  @Test
  void recordsAgreeDespitePaddingButNotOutOfOrder() throws Exception {
    Contender ours = printing(new Output.Words(1), "_line\\t_text\\n1\\tx\\n2\\ty\\n");

    assertThat(run(ours, printing(Output.WORDS, "  1 x\\n  2 y\\n"), Scale.FULL).ratio())
        .isPositive();
    assertDisagree(ours, printing(Output.WORDS, "2 y\\n1 x\\n"));
    assertDisagree(ours, printing(Output.WORDS, "1x\\n2 y\\n"));
  }

  @Test
  void twoEmptyAnswersFail() {
    assertDisagree(printing(Output.GROUPS, ""), printing(Output.GROUPS, ""));
  }

  @Test
  void aSlowPeerReadsAPartOfOurInput() throws Exception {
    Result result = run(UnixTools.WC, UnixTools.WC, Scale.SLOW_PEER);

    assertThat(result.copies()).isEqualTo(4);
    assertThat(result.size()).isEqualTo("4k");
    assertThat(result.ratio()).isEqualTo(4 * result.peer().seconds() / result.ours().seconds());
  }

  @Test
  void aContenderThatFailsIsQuoted() {
    Contender broken = UnixTools.shell("broken", Output.GROUPS, "echo no such thing >&2; exit 3");

    assertThatIOException()
        .isThrownBy(() -> run(GROUPS, broken, Scale.FULL))
        .withMessageContaining("3: no such thing");
  }

  private void assertDisagree(Contender ours, Contender peer) {
    assertThatIOException()
        .isThrownBy(() -> run(ours, peer, Scale.FULL))
        .withMessageStartingWith("the answers differ");
  }

  private Result run(Contender ours, Contender peer, Scale scale) throws Exception {
    return new Runner(new DataFolder(folder), 4096, 1024, 2, new PrintWriter(new StringWriter()))
        .run(new Case("test/case", "a test", Shape.INTEGERS, ours, peer).at(scale));
  }

  private static Contender printing(Output output, String text) {
    return UnixTools.shell("printf", output, "printf '" + text + "'");
  }
}
