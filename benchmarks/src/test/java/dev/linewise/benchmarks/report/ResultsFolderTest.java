package dev.linewise.benchmarks.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ResultsFolderTest {
  @TempDir Path root;

  @Test
  void theLowerRatioOfTheLatestFreshAndKeptRunsIsShown() throws IOException {
    assertThat(tableAfter(true, 3)).contains("| 3x |");
    assertThat(tableAfter(false, 5)).contains("| 3x |").doesNotContain("5x");
    assertThat(tableAfter(true, 7)).contains("| 5x |").doesNotContain("3x");
  }

  private String tableAfter(boolean fresh, double ratio) throws IOException {
    List<String> cases = List.of("a/b");
    new ResultsFolder(root, fresh, cases, cases)
        .put(new Result("a/b", "work", "1g", 1, taking(1), taking(ratio)));
    return Files.readString(root.resolve("benchmarks.md"));
  }

  private static Measurement taking(double seconds) {
    return new Measurement("side", seconds, 0, 0);
  }
}
