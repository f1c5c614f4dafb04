package dev.linewise.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the numbers and rows of a table come to, and that our own output reads back the same. */
class TablesTest extends InFolder {
  @ParameterizedTest
  @CsvSource(
      delimiter = '!',
      textBlock =
          """
          1.859 1,79 2.500,50  ! 4361.29
          1.859 1.234.567      ! 1236426
          1,859 1.5 2,500.25   ! 4360.75
          1,859 1,5            ! 3.359
          1.859 1.5            ! 3.359
          1.5 1,234,567        ! 1234568.5
          """)
  void aMarkGroupsDigitsOnceAValueProvesIt(String values, String sum) throws IOException {
    assertThat(sum(column(values))).isEqualTo(sum);
  }

  @ParameterizedTest
  @ValueSource(strings = {"1,859 1.85 1,749", "1,85 1.859", "1.234.567 1.5 1.859", "1_200,5 1.200"})
  void anUnprovenGroupingIsNeverSkipped(String values) throws IOException {
    Result result = Result.of("stats", "--value=v", "--on-error=skip", column(values));
    assertThat(result.error(1)).contains("two readings", "decimal=");
  }

  @Test
  void aDecimalCommaBelowTheSampleIsNeverSkipped() throws IOException {
    Path file = column("1 ".repeat(1000) + "1,5 1.200");
    assertThat(Result.of("stats", "--value=v", "--on-error=skip", file).error(1))
        .contains(":1002:", "decimal=,");
    assertThat(sum(file, "--decimal=,")).isEqualTo("2201.5");
  }

  @ParameterizedTest
  @ValueSource(strings = {"tsv", "csv", "jsonl"})
  void groupedDigitsReadBackFromEachPart(String output) throws IOException {
    Path file =
        write(
            "a.csv", "city;v;place\nOslo;1.200;1.200\nRome;2.500,50;2.500,50\nRome;33,65;Via 1\n");
    Path out = folder.resolve("out");
    Result.of("cat", "--out", out, "--by=city", "--output", output, file).ok();
    assertThat(sum(out.resolve("city=Oslo"))).isEqualTo("1200");
    assertThat(Result.of("cat", "--fields=v,place", out).ok())
        .isEqualTo("v\tplace\n1200\t1.200\n2.500,50\t2.500,50\n33,65\tVia 1\n");
  }

  @Test
  void aTotalIsFoundAnywhereAndTheAdviceLeavesOutOnlyItsRow() throws IOException {
    Path file = write("a.csv", "k,g,v\na,x,0\nb,x,310\nc,x,0\nAlle,x,310\nd,x,n/a\n");
    assertThat(Result.of("stats", "--value=v", "--by=g", "--on-error=skip", file).error(1))
        .contains("a.csv:5: 310 ", "--where '_line != 5'", "totals=keep");
    assertThat(sum(file, "--on-error=skip", "--where=_line != 5")).isEqualTo("310");
    assertThat(sum(file, "--on-error=skip", "--totals=keep")).isEqualTo("620");
  }

  @Test
  void aTotalDoesNoHarmInAGroupOfItsOwnOrAmongSeveralTables() throws IOException {
    Path file = write("a.csv", "k,v\nAlle,475\na,120\nb,45\nb,310\n");
    assertThat(Result.of("stats", "--value=v", file).error(1)).contains("a.csv:2: 475 ");
    assertThat(Result.of("stats", "--value=v", "--by=k", file).ok())
        .contains("Alle\t1\t475", "b\t2\t355");
    assertThat(sum(file, write("b.csv", "k,v\nc,0\n").toString())).isEqualTo("950");
  }

  /** These are the bytes that the first release wrote. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '!',
      textBlock =
          """
          part-00000.tsv           ! firm~n/Acme~5/Total~7/     ! 2
          k=a/part-00000.tsv       ! land~2020/a~5.5/b~7.5/     ! 2
          part-00003-00000.tsv     ! a~b/1~"x/y~z"/             ! 1
          part-00000.csv           ! a/x;y/z;w/                 ! 2
          part-00000.tsv           ! a~n/x~1/a~n/~/--~--/y~2/z~3/ ! 6
          part-00000.tsv           ! a~b/--~--/x~1/             ! 2
          part-00000.csv           ! a,/x,/y,1/z,2/             ! 3
          """)
  void anOutputFolderOpensWhole(String name, String text, int records) throws IOException {

    write("out/" + name, text.replace('~', '\t').replace('/', '\n'));
    write("out/_SUCCESS", "");
    assertThat(Result.of("stats", "--by=_input", "--value=_record", folder.resolve("out")).ok())
        .contains("\t" + records + "\t" + records * (records + 1) / 2 + "\t");
  }

  @Test
  void anotherProgramsPartHasNoTotalsButMayLackItsHeader() throws IOException {
    assertThat(sum(write("part-r-1.csv", "k,v\na,100\nb,200\nc,300\nTotal,600\n")))
        .isEqualTo("1200");
    assertThat(Result.of("count", write("part-00000.csv", "1,2\n3,4\n")).error(1))
        .contains("header=false");
  }

  @Test
  void rowsThatLookLikeLayoutSurviveAPipe() throws IOException {
    Path file =
        write("a.jsonl", "{\"ab\":\"--\",\"c\":\"--\"}\n{\"ab\":\"\ufeffx\",\"c\":\"y\"}\n");
    Path copy = write("b.tsv", Result.of("cat", "--fields=ab,c", file).ok());
    assertThat(Result.of("cat", "--fields=ab,c", "--output=jsonl", copy).ok())
        .isEqualTo(Files.readString(file));
  }

  @Test
  void csvLeavesNumbersAloneAndCountsWhatItGuards() throws IOException {
    Path file = write("a.txt", "-1.200,50\n-1,200.5\n+1 200\n-12%\n-$5\n-1e3\n=1+1\n-1+2\n@x\n");
    Result guarded = Result.of("cat", "--fields=_text", "--output=csv", file);
    assertThat(guarded.out())
        .isEqualTo(
            """
            _text
            "-1.200,50"
            "-1,200.5"
            +1 200
            -12%
            -$5
            -1e3
            "'=1+1"
            "'-1+2"
            "'@x"
            """);
    assertThat(guarded.err()).contains("3 cells", "--formula-guard=false");
    assertThat(Result.of("cat", "--output=csv", "--out", folder.resolve("out"), file).err())
        .contains("3 cells");
    Result plain =
        Result.of("cat", "--fields=_text", "--output=csv", "--formula-guard=false", file);
    assertThat(plain.out()).endsWith("\n=1+1\n-1+2\n@x\n");
    assertThat(plain.err()).isEmpty();
  }

  @Test
  void jsonLinesOutputQuotesWhatJsonHasNoNumberFor() throws IOException {
    Path file = write("a.jsonl", "{\"N\":[NaN,-Infinity,\"\\\"NaN\"],\"b\":Infinity}\n");
    assertThat(Result.of("cat", "--non-finite", "--fields=.", "--output=jsonl", file).ok())
        .isEqualTo("{\"N\":[\"NaN\",\"-Infinity\",\"\\\"NaN\"],\"b\":\"Infinity\"}\n");
  }

  @Test
  void aCleanCheckSaysHowManyRecordsItChecked() throws IOException {
    Result result = Result.of("check", "--where=v > 1", column("1 2 3"));
    assertThat(result.ok()).isEmpty();
    assertThat(result.err())
        .isEqualTo("linewise: checked 3 records in 1 file and found no fault\n");
  }

  /** An underscore stands for a space inside a value. */
  private Path column(String values) throws IOException {
    return write("a.tsv", "k\tv\nx\t" + values.replace(" ", "\nx\t").replace('_', ' ') + "\n");
  }

  private static String sum(Path file, String... more) {
    List<Object> args = new ArrayList<>(List.of("stats", "--value=v", file));
    args.addAll(List.of(more));
    return Result.of(args.toArray()).out().split("\n")[1].split("\t")[1];
  }
}
