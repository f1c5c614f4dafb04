package dev.linewise.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.linewise.cli.print.Console.Device;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CatTest extends InFolder {
  @Test
  void defaultColumnsShowAllOfEveryFile() throws IOException {
    write("a.csv", "City,n\nOslo,1\n");
    write("b.csv", "m,city,_line\n2,Rome,x\n");
    write("c.csv", "");
    write("d.jsonl", "{\"k\":3}\n");
    assertThat(relative(Result.of("cat", folder).quietOut()))
        .isEqualTo(
            """
            _file\t_line\tCity\tn\tm\t_line[2]\t_text
            a.csv\t2\tOslo\t1\t\t\tOslo,1
            b.csv\t2\tRome\t\t2\tx\t2,Rome,x
            d.jsonl\t1\t\t\t\t\t{"k":3}
            """);
  }

  @Test
  void namedInputsShareTheirMappedFields() throws IOException {
    Path shop = write("shop.csv", "town,n\nOslo,1\n");
    Path web = write("web.csv", "n,city\n2,Rome\n");
    Result result =
        Result.of(
            "cat",
            "--input",
            "shop=" + shop,
            "--set",
            "shop.field.city=town",
            "--input",
            "web=" + web);
    assertThat(relative(result.quietOut()))
        .isEqualTo("_file\t_line\tcity\tn\nshop.csv\t2\tOslo\t1\nweb.csv\t2\tRome\t2\n");
  }

  @Test
  void aFieldThatNoRecordHasIsAnError() throws IOException {
    Path json = write("a.jsonl", "{\"a\":1}\n{\"b\":2}\n");
    assertThat(Result.of("cat", "--fields", "c", json).error(1))
        .contains("no record has the field 'c'");
    assertThat(
            Result.of("cat", "--fields", "b", "--lines", "1", "--output", "jsonl", json).quietOut())
        .isEqualTo("{\"b\":null}\n");
    Result table = Result.of("cat", "--fields", "c", write("a.csv", "a,b\n1,2\n"));
    assertThat(table.error(1)).contains("'a', 'b'", "skip-lines");
    assertThat(table.out()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "a.jsonl | {\"a\":1} | {\"a\":x} | {\"b\":2}",
        "a.xml | <r><a/></r> | <r>&</r> | <r><b/></r>"
      })
  void aRangeOfLinesTellsAMistypedFieldFromOneOnOtherLines(
      String name, String usual, String bad, String rare) throws IOException {
    Path file = write(name, (usual + "\n").repeat(50) + bad + "\n" + rare + "\n");
    String tag = name.endsWith("xml") ? "--tag=r" : "--format=jsonl";

    assertThat(
            Result.of("cat", tag, "--split-size=64", "--lines=2:3", "--fields=_line,b", file)
                .quietOut())
        .isEqualTo("_line\tb\n2\t\n3\t\n");
    assertThat(
            Result.of("cat", tag, "--split-size=64", "--lines=2:3", "--fields=a,c", file).error(1))
        .contains("no record has the field 'c'");
  }

  @ParameterizedTest
  @ValueSource(strings = {"cat --fields=b", "stats --value=b", "stats --by=b"})
  void everyHeaderIsCheckedBeforeAnyRowIsRead(String command) throws IOException {
    write("a.csv", "a,b\n1,2\nbad\n");
    write("b.csv.gz", "not gzip");
    write("c.csv", "a,c\n1,2\n");
    write("d.csv", "a,d\n1,2\n");

    Result result = Result.of((Object[]) (command + " --threads=3 " + folder).split(" "));

    assertThat(relative(result.error(1))).startsWith("c.csv: there is no field 'b'");
    assertThat(result.out()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"2:3, b c", "3:, c d", ":2, a b", "4, d", ":, a b c d", "9:, ''"})
  void linesKeepsARange(String range, String kept) throws IOException {
    String out =
        Result.of("cat", "--output=raw", "--lines", range, write("a.txt", "a\nb\nc\nd\n"))
            .quietOut();
    assertThat(out.replace('\n', ' ').strip()).isEqualTo(kept);
  }

  @ParameterizedTest
  @ValueSource(strings = {"table", "tsv"})
  void theRecordsBeforeAnErrorArePrintedAndNoneAfter(String output) throws IOException {
    Path file = write("a.csv", "a,b\n" + "1,2\n".repeat(50) + "bad\n" + "3,4\n5\n".repeat(50));
    Result result = Result.of("cat", "--output", output, "--split-size=16", "--threads=4", file);
    assertThat(relative(result.error(1))).startsWith("a.csv:52: ");
    assertThat(result.out()).hasLineCount(51);
  }

  @Test
  void aTerminalGetsATableThatLinesUpAndCannotBeTakenOver() throws IOException {
    Path file = write("a.csv", "city,n\u0007,x\n北京市,\"1\n2\",a\ne\u0301,\u001b[2J,\nOslo,,NA\n");
    assertThat(Result.on(Device.TERMINAL, "cat", "--missing=NA", file).quietOut())
        .isEqualTo(
            """
            _line  city    n\\u0007    x
                2  北京市  1\\n2       a
                4  e\u0301       \\u001b[2J
                5  Oslo               NULL
            """);
  }

  @Test
  void aLongTableKeepsEveryRowInOrder() throws IOException {
    List<String> numbers = IntStream.rangeClosed(1, 25_000).mapToObj(Integer::toString).toList();
    Path file = write("a.txt", String.join("\n", numbers));
    String table =
        Result.on(Device.TERMINAL, "cat", "--fields=_text", "--split-size=1k", file).quietOut();
    assertThat(table.lines().skip(1).toList()).isEqualTo(numbers);
  }

  @Test
  void outWritesAFolderPerGroupThatReadsBackTheSame() throws IOException {
    Path file = write("a.csv", "k,v\n../../x,\"a\tb\"\nb,=1\n../../x,\"\"\"\n\\\"\n,e\nNA,m\n");
    Path out = folder.resolve("deep/out");
    Result.of("cat", "--missing=NA", "--out", out + "/", "--by", "k", file).quietOut();
    assertThat(tree(folder))
        .containsExactly(
            "a.csv",
            "deep/out/_SUCCESS",
            "deep/out/k=..%2F..%2Fx/part-00000.tsv",
            "deep/out/k=__HIVE_DEFAULT_PARTITION__/part-00000.tsv",
            "deep/out/k=b/part-00000.tsv");
    assertThat(
            ReaderCasesTest.rows(
                Result.of("cat", "--fields=_line[2],v", "--output=jsonl", out).quietOut()))
        .containsExactly(
            List.of("2", "a\tb"),
            List.of("4", "\"\n\\"),
            List.of("6", "e"),
            List.of("7", "m"),
            List.of("3", "=1"));
  }

  @Test
  void thousandsOfGroupsKeepFileOrder() throws IOException {
    Path file =
        write(
            "a.txt",
            IntStream.rangeClosed(1, 6000).mapToObj(n -> n + "\n").collect(Collectors.joining()));
    Path out = folder.resolve("out");
    Result.of("cat", "--output=raw", "--out", out, "--by", "_line%2000", "--split-size=100", file)
        .quietOut();
    assertThat(tree(out)).hasSize(2001);
    assertThat(Files.readAllLines(out.resolve("line-mod-2000=7/part-00000.txt")))
        .containsExactly("7", "2007", "4007");
  }

  @Test
  void outOfNoRecordsHasTheNames() throws IOException {
    Result.of("cat", "--out", "file:" + folder.resolve("out"), write("a.csv", "a,b\n")).quietOut();
    assertThat(folder.resolve("out/part-00000.tsv")).hasContent("_line\ta\tb\n");
  }

  @Test
  void outRefusesAFolderThatExists() throws IOException {
    Path file = write("in/a.txt", "a\n");
    assertThat(Result.of("cat", "--out", file.getParent(), file).error(1))
        .contains("exists already");
    assertThat(Result.of("cat", "--out", file.resolve("below"), file).error(1))
        .contains("is no folder");
    assertThat(tree(folder)).containsExactly("in/a.txt");
  }

  @ParameterizedTest
  @ValueSource(strings = {"--by=a", "--by=typo --on-error=skip", "--lines=1:"})
  void aFailedRunLeavesNothing(String options) throws IOException {
    write("in/a.csv", "a,b\n" + "1,2\n".repeat(1000));
    write("in/b.csv", "a,c\n1,2\nbad\n");
    String command =
        "cat --split-size=64 --out " + folder.resolve("out") + " " + folder + "/in " + options;
    Result.of(Arrays.stream(command.split(" ")).toArray()).error(1);
    assertThat(tree(folder)).containsExactly("in/a.csv", "in/b.csv");
  }

  @Test
  void outReachesHadoopFileSystems() throws IOException {
    Path file = write("a.csv", "k,v\na,1\n");
    String mount = "-Dfs.viewfs.mounttable.default.link./m=" + folder.toUri();
    Result.of(
            "cat",
            mount,
            "-Dfs.viewfs.impl.disable.cache=true",
            "--out",
            "viewfs:///m/out",
            "--by=k",
            "viewfs:///m/" + file.getFileName())
        .quietOut();
    assertThat(folder.resolve("out/k=a/part-00000.tsv")).hasContent("_line\tk\tv\n2\ta\t1\n");
  }
}
