package dev.linewise.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Choosing and grouping records by where they are. */
class PositionsTest extends InFolder {
  @Test
  void linesTakeSeveralRangesAndCountFromTheEnd() throws IOException {
    Path file = write("a.txt", numbers(300_000));
    for (int round = 0; round < 2; round++) {
      assertThat(lines(file, "5,200000:200002,4:5,-2:"))
          .isEqualTo("4 5 200000 200001 200002 299999 300000");
      assertThat(lines(file, "7,9,250000")).isEqualTo("7 9 250000");
      assertThat(lines(file, "-1")).isEqualTo("300000");
      assertThat(lines(file, "299997:-3,:-299999")).isEqualTo("1 2 299997 299998");
      assertThat(lines(file, "-400000:2,-500000")).isEqualTo("1 2");
      Result.of("index", file).quietOut();
    }
    assertThat(Result.of("cat", "--lines", "-1:-2", file).error(2)).contains("A at most B");
  }

  @Test
  void eachFileCountsFromItsOwnEnd() throws IOException {
    write("a.txt", numbers(3));
    write("b.txt", "");
    write("c.txt", numbers(5));

    assertThat(lines(folder, "-2:")).isEqualTo("2 3 4 5");
  }

  @Test
  void aBadRecordBetweenRangesIsNotRead() throws IOException {
    Path table = write("a.csv", "id,n\n1,2\n3\n4,5\n6\n");
    Path json = write("a.jsonl", "{}\n{\"a\":tru}\n{}\n");

    assertThat(lines(table, "2,4")).isEqualTo("1,2 4,5");
    assertThat(lines(json, "1,3")).isEqualTo("{} {}");
    assertThat(Result.of("cat", "--lines", "2,5", table).error(1)).contains("a.csv:5: ");
  }

  @Test
  void rowsAreNumberedAcrossFilesInTheOrderOfTheirPaths() throws IOException {
    Path ten = write("part-10.csv", "k\nc\nd\n");
    Path two = write("part-2.csv", "k\na\nb\n");

    assertThat(Result.of("cat", "--fields", "_row,_record,k", ten, two).quietOut())
        .isEqualTo("_row\t_record\tk\n3\t1\tc\n4\t2\td\n1\t1\ta\n2\t2\tb\n");
    assertThat(
            Result.of(
                    "stats",
                    "--by",
                    "_row/3,_row%2",
                    "--value",
                    "_row",
                    "--where",
                    "_row > 1",
                    folder)
                .quietOut())
        .endsWith("\n0\t0\t1\t2\t2\t2\t2\n0\t1\t1\t3\t3\t3\t3\n1\t0\t1\t4\t4\t4\t4\n");
  }

  @Test
  void shardsHaveTheirNumberOfRecords() throws IOException {
    Path file = write("a.txt", numbers(5));
    Path out = folder.resolve("out");

    Result.of("cat", "--out", out, "--by", "_record/2", "--output", "raw", file).quietOut();

    assertThat(out.resolve("record-div-2=0/part-00000.txt")).hasContent("1\n2\n");
    assertThat(out.resolve("record-div-2=2/part-00000.txt")).hasContent("5\n");
  }

  @Test
  void plainLinesAreCountedByTextAndByFileUnlessTheyAreNumbers() throws IOException {
    Path log = write("a.log", "b\na\n7\nb\nc\nc\n");
    Path ages = write("ages.txt", numbers(3));

    assertThat(Result.of("stats", "--by", "_text", "--top", 3, log).quietOut())
        .isEqualTo("_text\tcount\nb\t2\nc\t2\n7\t1\n");
    assertThat(Result.of("stats", "--by", "_file", log).quietOut()).endsWith("a.log\t6\n");
    assertThat(Result.of("stats", "--by", "_file", ages).quietOut())
        .endsWith("ages.txt\t3\t6\t1\t3\t2\n");
  }

  @Test
  void topRanksBySum() throws IOException {
    Path file = write("a.csv", "k,n\na,1\na,1\nb,\nc,-4\nd,2.5\n");

    assertThat(
            Result.of("stats", "--by", "k", "--value", "n", "--top", 9, file)
                .out()
                .lines()
                .map(line -> line.charAt(0)))
        .containsExactly('k', 'd', 'a', 'c', 'b');
  }

  @Test
  void linesOfTextAreCountedByFileWhateverIsFilteredOrSkipped() throws IOException {
    Path logs = write("logs/a.log", "started\nstopped\n").getParent();
    write("logs/b.log", "ERROR one\nERROR two\n");

    for (String flag : List.of("--grep=ERROR", "--on-error=skip", "--where=_row > 2")) {
      assertThat(Result.of("stats", "--by", "_file", flag, logs).quietOut()).endsWith("b.log\t2\n");
    }
    assertThat(Result.of("stats", "--by", "_row/3", logs).quietOut())
        .isEqualTo("_row/3\tcount\n0\t3\n1\t1\n");
  }

  @Test
  void rowsAreNumberedOnLinesThatLackARareField() throws IOException {
    Path file = write("a.jsonl", "{\"rare\":1}\n{}\n");

    assertThat(Result.of("cat", "--lines", 2, "--fields", "_row,rare", file).quietOut())
        .isEqualTo("_row\trare\n2\t\n");
  }

  private static String lines(Path path, String ranges) {
    return Result.of("cat", "--output", "raw", "--lines", ranges, path)
        .quietOut()
        .strip()
        .replace('\n', ' ');
  }

  private static String numbers(int count) {
    return IntStream.rangeClosed(1, count).mapToObj(i -> i + "\n").collect(Collectors.joining());
  }
}
