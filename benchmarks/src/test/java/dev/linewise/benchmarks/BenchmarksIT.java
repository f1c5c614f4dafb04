package dev.linewise.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

@DisabledOnOs(OS.WINDOWS)
class BenchmarksIT {
  /** One case for each way of running a contender, but for Spark, which is slow to start. */
  private static final List<String> CASES =
      List.of(
          "stats/tiny",
          "stats/pipe",
          "stats/document",
          "index/seek",
          "output/jsonl",
          "check/key",
          "convert/csv",
          "codec/bgzf",
          "api/kv",
          "iterator/csv",
          "linenum/log",
          "multi/crlf");

  @Test
  void linewiseAgreesWithItsPeersAndTheResultsAreKept(@TempDir Path folder) throws IOException {
    Path results = folder.resolve("results");
    List<String> arguments = new ArrayList<>(CASES);
    arguments.addAll(
        List.of("--size=128k", "--repeats=1", "--data=" + folder, "--results=" + results));
    StringWriter printed = new StringWriter();

    int status =
        new CommandLine(new Main())
            .setOut(new PrintWriter(printed))
            .execute(arguments.toArray(String[]::new));

    assertThat(status).as(printed.toString()).isZero();
    assertThat(Files.readString(results.resolve("benchmarks.md"))).contains(CASES);
    assertThat(Files.readString(results.resolve("benchmarks.svg")))
        .contains("stats/document")
        .doesNotContain("api/kv");
  }
}
