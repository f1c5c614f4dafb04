package dev.linewise.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BadRecordsTest extends InFolder {
  @ParameterizedTest
  @ValueSource(strings = {"2", "1m"})
  void checkListsEveryFaultInOrderAndGoesOnAfterAFatalOne(String splitSize) throws IOException {
    write("a.csv", "a,b\nshort\n1,2\n\"open\n");
    write("b.gz", "not gzip\n");
    write("c.jsonl", "{\"a\":1}\n{\"a\":tru\u001b}\n");
    Result result = Result.of("check", "--split-size", splitSize, "--threads=4", folder);
    assertThat(relative(result.out()).lines().map(line -> line.substring(0, line.indexOf(' '))))
        .containsExactly("a.csv:2:", "a.csv:4:", "b.gz:", "c.jsonl:2:");
    assertThat(result.out()).contains("the record is 'short'").doesNotContain("\u001b");
    assertThat(result.exit()).isOne();
    assertThat(result.err())
        .contains("3 files", "4 faults", "in 2 files a fault may hide others")
        .endsWith("4 format\n");
  }

  @Test
  void checkListsNoFaultTwiceWhenATagMatchesNothing() throws IOException {
    write("a.xml", "<d><r/></d>");
    write("b.csv", "a,b\nshort\n");

    assertThat(relative(Result.of("check", "--tag=row", folder).out()).lines())
        .map(line -> line.substring(0, line.indexOf(' ')))
        .containsExactly("b.csv:2:", "a.xml:");
  }

  @Test
  void checkPrintsRowsWhenAnOutputIsChosen() throws IOException {
    Path file = write("a.csv", "a,b\n1,2\n" + "x".repeat(100) + "\n");
    Result result =
        Result.of("check", "--output=jsonl", "--input", "in=" + file, "--set", "in.on-error=fail");
    List<String> row = ReaderCasesTest.rows(result.out()).get(0);
    assertThat(List.of(row.get(0), row.get(1), row.get(3)))
        .containsExactly(file.toString(), "3", "x".repeat(100));
    assertThat(Result.of("check", "--output=raw", file).out()).isEqualTo("x".repeat(100) + "\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"r.tsv", "r.csv", "r.jsonl"})
  void rejectsAreListedInOrderAndReplaceAnEarlierList(String name) throws IOException {
    Path file = write("a.txt", "1\nx\t\"y\n2\nz\n");
    Path rejects = folder.resolve(name);
    for (int run = 0; run < 2; run++) {
      Result result =
          Result.of("stats", "--on-error=skip", "--rejects", rejects, "--split-size=2", file);
      assertThat(result.error(0)).isEqualTo("linewise: skipped 2 bad records; see " + rejects);
    }
    assertThat(
            ReaderCasesTest.rows(
                Result.of("cat", "--fields=line,text", "--output=jsonl", rejects).quietOut()))
        .containsExactly(List.of("2", "x\t\"y"), List.of("4", "z"));
    assertThat(tree(folder)).containsExactly("a.txt", name);
  }

  @Test
  void rejectsOverwriteNoInputAndNoOtherFile() throws IOException {
    Path input = write("a.tsv", "file\tline\treason\ttext\n");
    Path link = Files.createSymbolicLink(folder.resolve("link"), input);
    Path other = write("other.txt", "precious\n");
    assertThat(Result.of("count", "--on-error=skip", "--rejects", link, input).error(2))
        .contains("is an input");
    assertThat(Result.of("count", "--on-error=skip", "--rejects", other, input).error(2))
        .contains("no list of rejects");
    assertThat(input).hasContent("file\tline\treason\ttext\n");
    assertThat(other).hasContent("precious\n");
  }

  @Test
  void aFailedRunLeavesNoRejects() throws IOException {
    Path file = write("a.csv", "a,b\nshort\n1,2\n\"open\n");
    Result.of("count", "--on-error=skip", "--rejects", folder.resolve("r.tsv"), file).error(1);
    assertThat(tree(folder)).containsExactly("a.csv");
  }
}
