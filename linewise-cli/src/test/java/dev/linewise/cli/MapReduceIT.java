package dev.linewise.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.linewise.testkit.ReaderCase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The commands on Hadoop's local runner. */
class MapReduceIT extends InFolder {
  private static final List<String> AS_JOB =
      List.of("--engine=mapreduce", "--split-size=3", "--threads=1");

  @ParameterizedTest
  @MethodSource("dev.linewise.testkit.ReaderCases#all")
  void catWritesTheRightRecordsAndCountAgreesWithOneProcess(ReaderCase sample) throws IOException {
    List<Object> input = new ArrayList<>(List.of(sample.writeTo(folder)));
    sample.options().forEach((key, value) -> input.add("--" + key + "=" + value));
    Path out = folder.resolve("out");
    List<Object> cat = new ArrayList<>(input);
    cat.addAll(List.of("--output=jsonl", "--out", out));
    sample.fields().forEach(field -> cat.add("--fields=" + field));

    Result result = run("cat", cat, AS_JOB);

    if (result.exit() == 0) {
      StringBuilder written = new StringBuilder();
      for (String part : tree(out)) {
        written.append(Files.readString(out.resolve(part)));
      }
      sample.assertRecords(ReaderCasesTest.rows(written.toString()));
    } else {
      sample.assertError(result.error(result.exit()));
      assertThat(out).doesNotExist();
    }
    onBothEngines("count", input.toArray());
  }

  @ParameterizedTest
  @MethodSource("dev.linewise.testkit.ReaderCases#stats")
  void statsGivesTheRightResult(ReaderCase sample) throws IOException {
    ReaderCasesTest.verifyStats(sample, folder, AS_JOB);
  }

  @ParameterizedTest
  @MethodSource("dev.linewise.testkit.ReaderCases#faults")
  void checkListsTheRightFaults(ReaderCase sample) throws IOException {
    ReaderCasesTest.verifyFaults(sample, folder, AS_JOB);
  }

  @Test
  void keysHoldAcrossFilesAsInOneProcess() throws IOException {
    Path contract = write("c.json", ContractsTest.ORDERS);
    write("in/a.csv", "id,city\n1,Oslo\n2,Bern\n");
    write("in/b.csv", "id,town\n3,Oslo\n");
    write("in/c.csv", "id,city\n3,Oslo\n1,Oslo\n\"open\n");
    write("in/d.csv", "id,city\n3,Oslo\n2,Rome\n3,Bern\n");

    assertThat(onBothEngines("check", "--contract", contract, folder.resolve("in")).out())
        .hasLineCount(6)
        .contains("a.csv:3;", "that of line 2;");
  }

  @Test
  void aDraftIsThatOfOneProcess() throws IOException {
    write("a.csv", "id,n,day\n" + "1,2,2027-01-31\n".repeat(9) + "2,2.5,\n");

    assertThat(onBothEngines("schema", "--output=contract", folder).out())
        .contains("number", "date");
  }

  @Test
  void checkPassesOverNoFileWhenALaterOneCannotBePlanned() throws IOException {
    write("a.csv", "a,b\nshort\n1,2\n");
    write("b.gz", "not gzip\n");
    write("c.csv", "a,b\nshort\n\"open\n");
    write("d.gz", "not gzip\n");
    write("e.csv", "a,b\n1,2\nshort\n");

    assertThat(onBothEngines("check", folder).out()).hasLineCount(6);
  }

  @Test
  void filtersAndRowNumbersAreThoseOfOneProcess() throws IOException {
    write("p10.csv", "k,n\n" + "a,1\n\"b\n\",2\nshort\n".repeat(20));
    write("p9.csv", "k,n\n" + "a,3\nb,4\n".repeat(20));
    String where = "--where=n >= 2 and _row > 30";

    assertThat(onBothEngines("count", where, "--on-error=skip", folder).out())
        .contains("\t41\t10\n", "\t81\t20\n");
    assertThat(
            onBothEngines("stats", where, "--on-error=keep", "--by=_row/50", "--top=1", folder)
                .out())
        .endsWith("\n1\t34\n");
  }

  @Test
  void linesFromTheEndAreEachFilesOwn() throws IOException {
    Path a = write("a.txt", "1\n2\n3\n4\n");
    Path b = write("b.txt", "5\n6\n7\n");
    Path out = folder.resolve("out");

    Result.of(
            "cat",
            "--engine=mapreduce",
            "--lines=1,-1",
            "--output=raw",
            "--split-size=3",
            "--out",
            out,
            a,
            b)
        .quietOut();

    assertThat(Result.of("cat", "--output=raw", out).quietOut()).isEqualTo("1\n4\n5\n7\n");
  }

  @Test
  void aTagThatMatchesNothingIsAnError() throws IOException {
    Path file = write("a.xml", "<all><order/></all>\n");

    for (String command : List.of("count", "stats", "check")) {
      assertThat(onBothEngines(command, "--tag=nope", file).exit()).isEqualTo(1);
    }
  }

  @Test
  void aRangeOfLinesTellsAMistypedFieldFromOneOnOtherLines() throws IOException {
    Path file = write("a.jsonl", "{\"a\":1}\n".repeat(5) + "{\"a\":x}\n{\"b\":2}\n");
    Path out = folder.resolve("out");

    assertThat(onBothEngines("cat", "--lines=2:3", "--fields=c", "--out", out, file).error(1))
        .contains("no record has the field 'c'");
    run("cat", List.of("--lines=2:3", "--fields=b", "--out", out, file), AS_JOB).quietOut();
  }

  @Test
  void everyHeaderIsCheckedBeforeAnyRowIsRead() throws IOException {
    write("a.csv", "a,b\n1,2\nshort\n");
    write("b.csv", "a,c\n1,2\n");

    assertThat(onBothEngines("stats", "--value=b", folder).error(1))
        .contains("b.csv: there is no field 'b'");
  }

  private static Result onBothEngines(String command, Object... words) {
    Result result = run(command, List.of(words), AS_JOB);
    assertThat(result).isEqualTo(run(command, List.of(words), List.of()));
    return result;
  }

  private static Result run(String command, List<Object> words, List<String> engine) {
    List<Object> all = new ArrayList<>(List.of(command));
    all.addAll(words);
    all.addAll(engine);
    return Result.of(all.toArray());
  }
}
