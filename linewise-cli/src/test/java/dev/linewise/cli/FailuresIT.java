package dev.linewise.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Limits, full disks and signals, in a 512 MiB heap. */
@EnabledOnOs(OS.LINUX)
class FailuresIT extends InFolder {
  private static final String PRELUDE =
      """
      export LINEWISE_OPTS=-Xmx512m
      forever() { yes -- "$1" 2>/dev/null; }
      line() { forever "$1" | tr -d '\\n' 2>/dev/null; }
      repeat() { line "$1" | head -c "$2"; }
      """;

  private Result sh(String script) throws Exception {
    return Shell.run(folder, PRELUDE + script);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '`',
      textBlock =
          """
          line x | linewise cat - => -:1: the record is longer than
          { printf 'a,b\\n1,2\\n"'; forever x; } | linewise count --format csv - => -:3: the record is longer than
          { echo '<r><a>'; forever '<b/>'; } | linewise count --format xml --tag a - => -:1: the record is longer than
          { echo 1; repeat [ 99999; repeat ] 99999; } | linewise cat --format jsonl --fields a - => 1000
          { echo '<a>'; repeat '<b>' 9000; repeat '</b>' 12000; echo '</a>'; } | linewise cat --format xml --tag a --fields b - => 1000
          repeat 7 10000000 | linewise stats - => digits
          echo 1e999999999 | linewise stats - => exponent
          forever 1 | linewise stats --by _line - => too many groups
          forever 1 | linewise cat --out out --by _line - => more than 100000 folders
          repeat ab 3000000 | linewise cat --pattern '(?<x>(a|b)*)c' - => repeats a group
          line x | LINEWISE_OPTS=-Xmx48m linewise cat - => out of memory
          """)
  void inputPastALimitIsRefusedInOneLine(String script, String message) throws Exception {
    assertThat(sh(script).error(1)).contains(message);
    assertThat(tree(folder)).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"tsv", "jsonl", "table"})
  void aRecordAtTheLimitIsPrinted(String output) throws Exception {
    Result result =
        sh("repeat q 67108864 | linewise cat --output " + output + " - | tr -cd q | wc -c");
    assertThat(result.quietOut()).isEqualTo("67108864\n");
  }

  @Test
  void aTableStreamsInLittleMemory() throws Exception {
    Result result =
        sh(
            "forever '' | head -n 3000000 | LINEWISE_OPTS=-Xmx128m linewise cat --output table - | tail -n 1");
    assertThat(result.quietOut()).isEqualTo("3000000\n");
  }

  @Test
  void millionsOfShortBadRecordsAreSkippedInLittleMemory() throws Exception {
    Result result =
        sh(
            """
            { forever x | head -n 3000000; echo 7; } >bad.txt
            LINEWISE_OPTS=-Xmx256m linewise stats --threads 8 --on-error skip bad.txt 2>&1
            """);
    assertThat(result.quietOut())
        .contains("skipped 3000000 bad records")
        .endsWith("1\t7\t7\t7\t7\n");
  }

  @Test
  void aFullDiskIsAnErrorAndLeavesNothing() throws Exception {
    assertThat(sh("echo 1 | linewise stats - >/dev/full").error(1))
        .isEqualTo("standard output: No space left on device");
    assertThat(
            sh("printf 'a,b\\n1,2\\nbad\\n' | linewise cat --format csv --on-error skip --rejects /dev/full --out out -")
                .error(1))
        .isEqualTo("/dev/full: No space left on device");
    assertThat(sh("ulimit -f 64; forever 1 | linewise cat --out out -").error(1))
        .isEqualTo("out: File too large");
    assertThat(tree(folder)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"INT, 130", "TERM, 143"})
  void aSignalLeavesNothing(String signal, int exit) throws Exception {
    // Whoever started the tests may have left INT ignored, so it is reset.
    String script =
        """
        { until [ -s .linewise-unfinished-*/line-mod-3=1/part-00000.tsv ]; do sleep 0.1; done; kill -SIGNAL "$(cat pid)"; rm pid; } 2>/dev/null &
        forever 'some text' | env --default-signal=INT sh -c 'echo $$ >pid; exec linewise cat --out out --by _line%3 --on-error skip --rejects r.tsv -'
        status=$?; wait; exit $status
        """;
    Result result = sh(script.replace("SIGNAL", signal));
    assertThat(result).isEqualTo(new Result(exit, "", ""));
    assertThat(tree(folder)).isEmpty();
  }
}
