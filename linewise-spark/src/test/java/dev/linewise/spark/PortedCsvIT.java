package dev.linewise.spark;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Spark's {@code csv} is the oracle for {@code linewise-csv}. */
class PortedCsvIT extends SparkTestBase {
  private static final String SALES =
      """
      id,city,price,day,at,paid,big
      1,Oslo,12.50,2027-01-31,2027-01-31 23:59:59,true,3000000000
      2,"Rome, IT",-1e3,2027-02-01,2027-02-01T00:00:00.5+01:00,FALSE,1
      3,"",,,,,
      ,,,,,,

      4, Bergen ,7,2027-02-03,2027-02-03,true,-5
      """;
  private static final String DIRTY =
      "1,a,1.5\nx,b,2\n3,c\n4,d,4,more\n5,\"e\"e,5\n6,f, 6 \n 7,g,7\n8, \"h,i\",8\n";
  private static final String COLUMNS = "id INT, t STRING, n DOUBLE";
  private static final String WITH_CORRUPT = COLUMNS + ", _corrupt_record STRING";

  static Stream<PortedJob> jobs() {
    return Stream.of(
        csv(SALES),
        csv(SALES, "header=true"),
        csv(SALES, "inferSchema=true"),
        csv(SALES, "HEADER=True", "inferschema=true"),
        csv(SALES, "header=true", "inferSchema=true", "preferDate=false"),
        csv(SALES, "header=true", "inferSchema=true", "timeZone=Asia/Tokyo"),
        csv(SALES, "header=true", "inferSchema=true", "ignoreLeadingWhiteSpace=true"),
        csv(SALES, "header=true", "ignoreTrailingWhiteSpace=true", "nullValue=Oslo"),
        csv(SALES, "header=true", "emptyValue=none"),
        csv(SALES, "header=true", "inferSchema=true")
            .then(rows -> rows.where("price > 0 and city <> 'Oslo'").select("big", "id")),
        csv(SALES, "header=true").then(rows -> rows.where("city is null or city < 'P'").distinct()),
        csv(SALES, "header=true").select("count(*)"),
        csv(SALES, "header=true")
            .schema(
                "a BIGINT, b STRING, c DECIMAL(9,1), d DATE, e TIMESTAMP, f BOOLEAN, g FLOAT NOT NULL"),
        csv(SALES.replace("\n", "\r\n"), "header=true", "inferSchema=true"),
        csv("\ufeff" + SALES, "header=true"),
        csv("a,A,,b,b\n1,2,3,4,5\n", "header=true"),
        csv("_line,_text,x.y\n7,t,u\n", "header=true", "inferSchema=true"),
        csv("Report\nid\n1\nid\nTotal\n", "header=true"),
        csv("id,n\n1,2\nid,n\nTotal,2\n", "header=true"),
        csv("a, b\n1, 2\n", "header=true", "inferSchema=true"),
        csv("a;b\n1;2\n", "header=true", "inferSchema=true"),
        csv("a;b\n1,5;2.000\n", "header=true", "inferSchema=true", "sep=;"),
        csv("a\tb\n1\t\n\t\n2\tx\n", "delimiter=\\t", "header=true"),
        csv("1||a|b\n2||\"c||d\"\n", "sep=||"),
        csv("1\u0001a\n2\u0001b\n", "sep=\u0001"),
        csv("# note\nid\n#1\n2\n", "comment=#", "header=true"),
        csv("#id\n#1\n2\n"),
        csv("1,\"say \\\"hi\\\", \\\\ or \\n\",c:\\d\n"),
        csv("1,\"say \"\"hi\"\", c:\\\"\n", "escape=\""),
        csv("1,'a,b'\n2,\"c\"\n", "quote='"),
        csv("1,\"a\n2,b\\n\"\n", "quote="),
        csv("1,\"a\nb\"\n2,\"c\n\nd\"\n", "multiLine=true"),
        csv("1,\"a\r\nb\"\r\n2,c\r\n", "multiLine=true"),
        csv("1,a\r2,b\r", "lineSep=\r"),
        csv("id,t\n1,Tromsø\n", "header=true").in("ISO-8859-1"),
        csv("id,t\n1,上海\n", "header=true", "multiLine=true").in("UTF-16"),
        csv("1,NA,\"\"\nNA,\"NA\",\n3, NA,x\n", "nullValue=NA", "inferSchema=true"),
        csv("NaN,-999\nInf,2\n-Inf,3\n", "inferSchema=true"),
        csv("1.5\n-999\n", "nanValue=-999").schema("n DOUBLE"),
        csv(
                "007,+1,1e2,99999999999999999999,1.0f,12:30,2027-1-5\n1,2,3,4,5,13:00,2027-01-06\n",
                "inferSchema=true")
            .select("_c0", "_c1", "_c2", "_c3", "_c4", "_c6"),
        csv("\"1,200.555\"\n2.005\n").schema("n DECIMAL(9,2)"),
        csv("\"1.200,5\"\n", "locale=de-DE").schema("n DECIMAL(9,2)"),
        csv(
            "31.01.2027,31/01/2027 23:59\n",
            "dateFormat=dd.MM.yyyy",
            "timestampFormat=dd/MM/yyyy HH:mm",
            "inferSchema=true"),
        csv("2027-01-31T10:00,31.01.2027 10\n", "timestampNTZFormat=dd.MM.yyyy HH")
            .schema("a TIMESTAMP, b TIMESTAMP_NTZ"),
        csv("2027-1-5,2027-01-05 1:2:3\n2027,2027-03-28 02:30:00\n").schema("d DATE, t TIMESTAMP"),
        csv(DIRTY, "mode=PERMISSIVE").schema(COLUMNS),
        csv(DIRTY, "mode=permissive"),
        csv(DIRTY, "mode=PERMISSIVE", "inferSchema=true"),
        csv(DIRTY, "mode=DROPMALFORMED").schema(COLUMNS),
        csv(DIRTY, "mode=DROPMALFORMED").schema(COLUMNS).select("t"),
        csv(DIRTY, "mode=DROPMALFORMED").schema(COLUMNS).select("count(*)"),
        csv(DIRTY).schema(WITH_CORRUPT),
        csv(DIRTY).schema(WITH_CORRUPT).select("id", "_corrupt_record"),
        csv(DIRTY, "columnNameOfCorruptRecord=bad")
            .schema("id INT, bad STRING, t STRING, n DOUBLE"),
        csv(DIRTY, "mode=PERMISSIVE", "unescapedQuoteHandling=STOP_AT_CLOSING_QUOTE")
            .schema(COLUMNS),
        csv("ID,T\n1,a\n", "header=true", "enforceSchema=false").schema("id INT, t STRING"),
        csv("id\n1,a\n", "header=true").schema("id INT, t STRING"),
        csv("", "header=true").schema(COLUMNS),
        PortedJob.ofFolder("csv", "a.csv", "x,y\n1,2\n", "b.txt", "id,town\n3,Oslo\n", "c", "")
            .with("header=true", "inferSchema=true"),
        PortedJob.ofFolder(
                "csv", "d=2027-01-31/n=1/a", "1,a,1\n", "d=2027-02-01/n=x%2Fy/a", "2,b,2\n")
            .schema("id INT, d STRING, t STRING, m INT"),
        PortedJob.ofFolder("csv", "n=1/a", "id,n,t\n1,9,a\n", "n=2/a", "id,n,t\n2,9,b\n")
            .with("header=true"));
  }

  @ParameterizedTest
  @MethodSource("jobs")
  void givesSparksRows(PortedJob job) throws IOException {
    job.verify(folder);
  }

  /** Cells of quotes, escapes, blanks and near numbers, on one line each. */
  @ParameterizedTest
  @ValueSource(strings = {"nullValue=", "nullValue=a", "ignoreLeadingWhiteSpace=true"})
  void randomCells(String option) throws IOException {
    Random random = new Random(option.hashCode());
    List<String> bare =
        List.of(
            "1",
            "0",
            "-",
            "+",
            ".",
            "e",
            " ",
            "a",
            "\\",
            "true",
            "2027-01-31",
            "T10:00:00",
            "Z",
            "NaN",
            "9999999999",
            "é");
    List<String> inQuotes =
        Stream.concat(
                bare.stream().filter(part -> !part.equals("\\")),
                Stream.of(",", "\\\"a", "\\\\", "\\a"))
            .toList();
    StringBuilder text = new StringBuilder();
    for (int row = 0; row < 3000; row++) {
      for (int cell = 0; cell < 8; cell++) {
        boolean quoted = random.nextInt(5) == 0;
        List<String> parts = quoted ? inQuotes : bare;
        // Most rows have one odd cell, so that the others are Linewise's to convert.
        String value =
            row % 8 != cell
                ? ""
                : random
                    .ints(random.nextInt(4), 0, parts.size())
                    .mapToObj(parts::get)
                    .collect(joining());
        text.append(quoted && !value.isEmpty() ? '"' + value + '"' : value)
            .append(cell < 7 ? ',' : '\n');
      }
    }
    csv(text.toString(), option)
        .schema(
            "a STRING, b INT, c BIGINT, d DOUBLE, e DECIMAL(9,1), f BOOLEAN, g DATE, h TIMESTAMP, _corrupt_record STRING")
        .verify(folder);
  }

  @Test
  void aDecimalHasOnlyTheGroupsThatSparkTakes() throws IOException {
    PortedJob.of("csv", "1.5\n12 345\n12'345\n12\u00a0345\n\"12,345\"\n", "mode=PERMISSIVE")
        .schema("d DECIMAL(9,2)")
        .verify(folder);
    assertFails(
        reader("linewise-csv", "mode=FAILFAST").schema("d DECIMAL(30,2)").load(folder.toString()),
        "a.csv:2: in the DECIMAL(30,2) column 'd', '12 345' is not a number");
  }

  @Test
  void wellFormedCellsThatSparkMisreadsAreReadRight() {
    String path =
        write("a.csv", "id,t,n\n1,\"a\nb\",1\n2,\"say \"\"hi\"\", ok\",2\n3,\"\"\"x\"\", y\", 3\n");

    assertThat(
            texts(
                reader("linewise-csv", "header=true", "inferSchema=true").load(path), "_line", "*"))
        .containsExactly("2|1|a\nb|1.0", "4|2|say \"hi\", ok|2.0", "5|3|\"x\", y|3.0");
  }

  @Test
  void badDataIsAnErrorUnlessTheJobSaysWhatToDo() {
    String path = write("a.csv", "1,a,1\n".repeat(50) + "2\nx,b,2\n");
    String advice = "; correct it, or set mode to PERMISSIVE or DROPMALFORMED";
    Dataset<Row> rows = reader("linewise-csv", "split-size=100").schema(COLUMNS).load(path);

    assertFails(rows.select("t"), "a.csv:51: ");
    assertFails(
        rows.where("_line > 51"), "a.csv:52: in the INT column 'id', 'x' is not a number" + advice);
  }

  @Test
  void theCorruptColumnAloneShowsFaultsOfAnyColumn() {
    Dataset<Row> rows =
        reader("linewise-csv").schema(WITH_CORRUPT).load(write("a.csv", "1,a,1\n2,b, 2\n3,c,x\n"));

    assertThat(texts(rows.where("_corrupt_record is not null"), "_line", "_corrupt_record"))
        .containsExactly("3|3,c,x");
    assertThat(texts(rows, "id", "_error"))
        .containsExactly("1|null", "2|null", "3|in the DOUBLE column 'n', 'x' is not a number");
  }

  @Test
  void aQuoteThatIsNeverClosedNamesAnOptionThatReadsIt() {
    String path = write("a.csv", "1,a\n2,\"b\n3,c\n");

    assertFails(
        reader("linewise-csv", "mode=PERMISSIVE").schema("id INT, t STRING").load(path),
        ".option(\"quote\", \"none\")");
    assertThat(texts(reader("linewise-csv", "quote=none").load(path), "_c1"))
        .containsExactly("a", "\"b", "c");
  }

  @Test
  void aHeaderThatDiffersFromTheSchemaCanBeAnError() {
    String path = write("a.csv", "t,id\na,1\n");

    assertFails(
        reader("linewise-csv", "header=true", "enforceSchema=false")
            .schema("id STRING, t STRING")
            .load(path),
        "the header has 't', 'id', and the schema 'id', 't'");
  }

  private static PortedJob csv(String content, String... options) {
    return PortedJob.of("csv", content, options);
  }
}
