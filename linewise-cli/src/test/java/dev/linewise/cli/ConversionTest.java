package dev.linewise.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.linewise.cli.print.Console;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConversionTest extends InFolder {
  private static final String POSTS =
      "<r>\n<row Id='1' Kind='a'><price unit='kg'>5.5</price><tag>x</tag><tag>y</tag></row>\n<row Id='2'/></r>";
  private static final String CONTRACT =
      """
      {"fields": [{"name": "n", "type": "integer"}, {"name": "x", "type": "number"}, {"name": "t", "type": "datetime"}]}""";

  @Test
  void theStarGivesFlatPathsInATableAndNestedValuesInJson() throws IOException {
    Path posts = write("a.xml", POSTS);
    assertThat(Result.of("cat", "--tag=row", "--fields=_line,*", "--output=csv", posts).quietOut())
        .isEqualTo(
            "_line,Id,Kind,price/unit,price,tag\n2,1,a,kg,5.5,\"[\"\"x\"\",\"\"y\"\"]\"\n3,2,,,,\n");
    assertThat(
            Result.of(
                    "cat",
                    "--tag=row",
                    "--fields=*",
                    "--output=jsonl",
                    "--infer-schema",
                    posts,
                    "--lines=2")
                .quietOut())
        .isEqualTo(
            """
        {"Id":1,"Kind":"a","price":{"unit":"kg","value":5.5},"tag":["x","y"]}
        """);
  }

  @Test
  void theStarKeepsJsonAsItIsAndJoinsTheFieldsOfAllFiles() throws IOException {
    Path json = write("a.jsonl", "{\"a\":1.50,\"_line\":[1, {}]}\n{\"A\":\"x\"}\n");
    assertThat(Result.of("cat", "--fields=_line,*", "--output=jsonl", json).quietOut())
        .isEqualTo(
            """
        {"_line":1,"a":1.50,"_line_2":[1, {}],"A":null}
        {"_line":2,"a":null,"_line_2":null,"A":"x"}
        """);
    assertThat(
            Result.of(
                    "cat",
                    "--fields=k,*",
                    write("b.csv", "v,k\nb,c\n"),
                    write("c.jsonl", "{\"k\":1,\"o\":{\"p\":2}}"))
                .quietOut())
        .isEqualTo("k\tv\to.p\nc\tb\t\n1\t\t2\n");
    assertThat(Result.of("cat", "--fields=typo,*", json).error(1)).contains("'typo'");
  }

  @Test
  void asRenamesUnlessTheWholeNameIsAField() throws IOException {
    Path table = write("a.csv", "id,known as x,\"a,b\"\nk,l,m\n");
    assertThat(
            Result.of("cat", "--fields=_line as n,id AS key,known as x,\"a,b\" as c", table)
                .quietOut())
        .isEqualTo("n\tkey\tknown as x\tc\n2\tk\tl\tm\n");
    Path json = write("a.jsonl", "{\"id\":1}\n".repeat(40_000) + "{\"id\":2,\"known as x\":3}\n");
    assertThat(Result.of("cat", "--fields=id as key,known as x", "--lines=-1", json).quietOut())
        .isEqualTo("key\tknown as x\n2\t3\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      1 ~ -2                                          | BIGINT                   | 1 ~ -2
      1 ~ 01067                                       | VARCHAR                  | 1 ~ 01067
      1 ~ 12345678901234567890                        | DECIMAL(38,0)            | 1 ~ 12345678901234567890
      1 ~ -0.125                                      | DECIMAL(18,3)            | 1.000 ~ -0.125
      1.200,5 ~ 2,25                                  | DECIMAL(18,2)            | 1200.50 ~ 2.25
      123456789012 ~ 0.1234567                        | DECIMAL(38,7)            | 123456789012.0000000 ~ 0.1234567
      1e3 ~ NaN                                       | DOUBLE                   | 1000.0 ~ nan
      1e3 ~ 9007199254740993                          | DECIMAL(18,0)            | 1000 ~ 9007199254740993
      1e300 ~ 0.1234567890123456789                   | VARCHAR                  | 1e300 ~ 0.1234567890123456789
      555 123 456 ~ 555 123 457                       | VARCHAR                  | 555 123 456 ~ 555 123 457
      192.168.100.200 ~ 10.100.100.100                | VARCHAR                  | 192.168.100.200 ~ 10.100.100.100
      TRUE ~ false                                    | BOOLEAN                  | true ~ false
      1500-01-31 ~ 2027-01-31                         | DATE                     | 1500-01-31 ~ 2027-01-31
      2027-01-31 ~ 2027-01-31T10:00:00.25             | TIMESTAMP                | 2027-01-31 00:00:00 ~ 2027-01-31 10:00:00.25
      2027-01-31T10:00Z ~ 2027-01-31T10:00+01:00      | TIMESTAMP WITH TIME ZONE | 2027-01-31 10:00:00+00 ~ 2027-01-31 09:00:00+00
      2027-01-31T10:00Z ~ 2027-01-31T10:00            | VARCHAR                  | 2027-01-31T10:00Z ~ 2027-01-31T10:00
      2027-01-31 ~ 2027-01-31T10:00:00.123456789      | VARCHAR                  | 2027-01-31 ~ 2027-01-31T10:00:00.123456789
      """)
  void inferenceChoosesATypeThatLosesNothing(String values, String type, String read)
      throws Exception {
    Path table = write("a.csv", "k;v\nx;" + values.replace(" ~ ", "\nx;") + "\n");
    for (String splitSize : List.of("1", "1m")) {
      Path parquet =
          Parquet.printedBy(
              folder, "cat", "--fields=v", "--output=parquet", "--split-size=" + splitSize, table);
      assertThat(Parquet.columns(parquet)).containsExactly("v " + type);
      assertThat(Parquet.rows(parquet)).containsExactly(read.split(" ~ "));
    }
  }

  @Test
  void aLateValueDecidesTheTypeAndEmptyIsNotMissing() throws Exception {
    Path json =
        write("a.jsonl", "{\"id\":1,\"ID\":2}\n".repeat(50_000) + "{\"id\":\"\",\"ID\":0.5}\n{}\n");
    Path parquet = Parquet.printedBy(folder, "cat", "--output=parquet", json);
    assertThat(Parquet.columns(parquet))
        .containsExactly("_line BIGINT", "id VARCHAR", "ID_2 DECIMAL(18,1)");
    assertThat(Parquet.rows(parquet))
        .hasSize(50_002)
        .endsWith("50000|1|2.0", "50001||0.5", "50002|null|null");
  }

  @Test
  void anObjectOfManyKeysIsAMap() throws Exception {
    Path json =
        write(
            "a.jsonl",
            IntStream.range(0, 1100)
                    .mapToObj(i -> "{\"m\":{\"k" + i + "\":" + i + ",\"n\":null}}\n")
                    .collect(joining())
                + "{\"m\":{}}\n{}");
    assertThat(
            Parquet.rows(Parquet.printedBy(folder, "cat", "--fields=*", "--output=parquet", json)))
        .endsWith("{k1099=1099, n=NULL}", "{}", "null");
    assertThat(Result.of("cat", "--fields=*", "--output=jsonl", "--infer-schema", json).ok())
        .endsWith("{\"m\":{\"k1099\":1099,\"n\":null}}\n{\"m\":{}}\n{\"m\":null}\n");
  }

  @Test
  void aContractTypesTextWithoutLosingADigitOrAnOffset() throws IOException {
    Path table =
        write(
            "a.csv",
            "n,x,t\n+012345678901234567890,1.50,2027-01-31 10:00:00.123456789+01:00\n,NaN,\n");
    assertThat(Result.of("cat", "--contract", CONTRACT, "--output=jsonl", table).quietOut())
        .isEqualTo(
            """
        {"_line":2,"n":12345678901234567890,"x":1.5,"t":"2027-01-31T10:00:00.123456789+01:00"}
        {"_line":3,"n":null,"x":"NaN","t":null}
        """);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      12345678901234567890,1,                 | is out of range        | --infer-schema  | 12345678901234567890
      1,0.12345678901234567891,               | would be rounded       | --infer-schema  | 0.12345678901234567891
      1,1,2027-01-31T10:00:00.123456789       | finer than a microsec  | --infer-schema  | .123456789
      1,1,2027-01-31T11:00:00Z                | names a time zone      | --time-zone=UTC | 11:00:00+00
      """)
  void aValueThatAContractsTypeWouldChangeIsRefusedWithAdviceThatWorks(
      String row, String complaint, String advice, String value) throws Exception {
    Path table = write("a.csv", "n,x,t\n1,0.30000000000000004,2027-01-31T10:00:00\n" + row + "\n");
    Result failed = Result.of("cat", "--contract", CONTRACT, "--output=parquet", table);
    assertThat(failed.error(1)).contains("a.csv:3:", complaint, advice.split("=")[0]);
    assertThat(failed.out()).doesNotEndWith("PAR1");
    assertThat(
            Parquet.rows(
                    Parquet.printedBy(
                        folder, "cat", "--contract", CONTRACT, "--output=parquet", advice, table))
                .get(1))
        .contains(value);
  }

  @Test
  void aKeptBadRecordHasItsTextAndNoValues() throws Exception {
    Path parquet =
        Parquet.printedBy(
            folder,
            "cat",
            "--on-error=keep",
            "--output=parquet",
            write("a.jsonl", "{\"a\":1}\n{\"a\":\n"));
    assertThat(Parquet.query("SELECT _line, a + 1, _text, _error IS NULL FROM '%s'", parquet))
        .containsExactly("1|2|{\"a\":1}|true", "2|null|{\"a\":|false");
  }

  @Test
  void rowGroupsKeepFileOrderAndHaveStatistics() throws Exception {
    Path parquet =
        Parquet.printedBy(
            folder,
            "cat",
            "--output=parquet",
            "--threads=3",
            write("a.txt", ("x".repeat(200) + "\n").repeat(300_000)));
    assertThat(
            Parquet.query(
                "SELECT count(*), bool_and(_line = file_row_number + 1) FROM read_parquet('%s', file_row_number = true)",
                parquet))
        .containsExactly("300000|true");
    assertThat(
            Parquet.query(
                "SELECT count(*), sum(stats_max_value::BIGINT - stats_min_value::BIGINT + 1) FROM parquet_metadata('%s') WHERE path_in_schema = '_line'",
                parquet))
        .containsExactly("3|300000");
  }

  @ParameterizedTest
  @ValueSource(strings = {"local", "mapreduce"})
  void foldersOfParquet(String engine) throws Exception {
    Path table =
        write(
            "a.csv",
            "k,v\n"
                + IntStream.range(0, 300)
                    .mapToObj(i -> "c" + i % 100 + "," + i + "\n")
                    .collect(joining()));
    Result.of(
            "cat",
            "--engine",
            engine,
            "--split-size=1k",
            "--by=k",
            "--out",
            folder.resolve("o.parquet"),
            table)
        .ok();
    assertThat(
            Parquet.query(
                "SELECT list(v), count(DISTINCT k) FROM '%s'",
                folder.resolve("o.parquet/k=c7/*.parquet")))
        .containsExactly("[7, 107, 207]|1");
    assertThat(Parquet.query("SELECT sum(v) FROM '%s'", folder.resolve("o.parquet/*/*.parquet")))
        .containsExactly("44850");
  }

  @ParameterizedTest
  @CsvSource({
    "o.jsonl.gz, part-00000.jsonl.gz",
    "o.CSV.zst/, part-00000.csv.zst",
    "o.gz, part-00000.tsv.gz"
  })
  void aSuffixChoosesTheOutputAndWhatIsCompressedSplits(String out, String file)
      throws IOException {
    Path table =
        write(
            "a.csv",
            "v\n"
                + IntStream.range(0, 300_000).mapToObj(i -> "row " + i + "\n").collect(joining()));
    Result.of("cat", "--fields=v", "--out", folder + "/" + out, table).quietOut();
    assertThat(tree(folder.resolve(out))).containsExactly("_SUCCESS", file);
    assertThat(Result.of("cat", "--fields=v", "--output=csv", folder.resolve(out)).quietOut())
        .isEqualTo(Files.readString(table));
    assertThat(Result.of("schema", folder.resolve(out)).err())
        .contains(file.endsWith(".gz") ? "splits: yes" : "splits: once indexed");
  }

  @Test
  void anyReaderOfGzipReadsCompressedFolders() throws IOException {
    Result.of(
            "cat",
            "--compress=gzip",
            "--by=k",
            "--out",
            folder.resolve("o"),
            write("a.csv", "k,v\na,x\nb,y\na,z\n"))
        .quietOut();
    assertThat(new GZIPInputStream(Files.newInputStream(folder.resolve("o/k=a/part-00000.tsv.gz"))))
        .hasContent("_line\tk\tv\n2\ta\tx\n4\ta\tz\n");
  }

  @Test
  void aCompressedFolderReadsBackAsOurOwnOutput() throws IOException {
    Path out = folder.resolve("o.csv.gz");
    Result.of("cat", "--fields=1", "--out", out, write("a.jsonl", "{\"1\":2}\n{}\n{\"1\":3}\n"))
        .quietOut();
    assertThat(Result.of("cat", "--fields=1", "--output=jsonl", out).quietOut())
        .isEqualTo("{\"1\":\"2\"}\n{\"1\":\"\"}\n{\"1\":\"3\"}\n");
  }

  @Test
  void nothingIsLeftOfAFailureAndATerminalGetsNoBinary() throws IOException {
    Path table = write("a.csv", "n,x,t\n1,2,\nbad,2,\n");
    assertThat(
            Result.of(
                    "cat",
                    "--contract",
                    CONTRACT,
                    "--by=x",
                    "--out",
                    folder.resolve("o.parquet"),
                    table)
                .error(1))
        .contains("a.csv:3:");
    assertThat(tree(folder)).containsExactly("a.csv");
    assertThat(Result.on(Console.Device.TERMINAL, "cat", "--output=parquet", table).error(2))
        .contains("not for a terminal");
    assertThat(Result.on(Console.Device.TERMINAL, "cat", "--compress=zstd", table).error(2))
        .contains("not for a terminal");
    assertThat(Result.of("stats", "--output=parquet", table).error(2)).contains("for cat");
  }

  @Test
  void anEmptyInputGivesAFileWithNoRows() throws Exception {
    assertThat(
            Parquet.rows(
                Parquet.printedBy(
                    folder, "cat", "--fields=*", "--output=parquet", write("a.jsonl", ""))))
        .isEmpty();
  }
}
