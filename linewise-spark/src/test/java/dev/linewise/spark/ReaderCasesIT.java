package dev.linewise.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.linewise.testkit.ReaderCase;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ReaderCasesIT extends SparkTestBase {
  private static int mostTasks;

  @ParameterizedTest
  @MethodSource("dev.linewise.testkit.ReaderCases#recordByRecord")
  void holdsWholeAndSplit(ReaderCase given) {
    String path = given.writeTo(folder).toString();
    int length = given.content().length;
    for (int splitSize : new int[] {length + 1, length / 2 + 1, length / 7 + 1}) {
      given.verify(() -> read(given, path, splitSize));
    }
  }

  @ParameterizedTest
  @MethodSource("dev.linewise.testkit.ReaderCases#sumsOfValues")
  void valuesMeanWhatTheyDoInStats(ReaderCase given) {
    String path = given.writeTo(folder).toString();
    given.verifySum(
        () ->
            linewise("split-size=16", "field.n=" + given.value())
                .options(given.options())
                .schema("n DECIMAL(18,2)")
                .load(path)
                .coalesce(1)
                .collectAsList()
                .stream()
                .filter(row -> !row.isNullAt(0))
                .map(row -> row.getDecimal(0))
                .toList());
  }

  @Test
  void aLogHasItsTypesWithoutASchema() {
    String path =
        write(
            "a.log",
            """
        ::1 - - [02/Jan/2027:10:30:05 +0100] "GET / HTTP/1.1" 503 9
        ::1 - - [02/Jan/2027:11:00:05 +0100] "GET / HTTP/1.1" 500 -
        ::1 - - [02/Jan/2027:11:00:06 +0100] "GET / HTTP/1.1" 200 7
        """);
    Dataset<Row> rows =
        linewise(
                "format=access-log",
                "time-zone=UTC",
                "where=status >= 500 and time >= 2027-01-02T10:00")
            .load(path);
    assertThat(rows.select("time", "status", "path").schema().simpleString())
        .isEqualTo("struct<time:timestamp,status:bigint,path:string>");
    assertThat(texts(rows, "_line", "unix_seconds(time)", "status"))
        .containsExactly("2|1798884005|500");
  }

  @Test
  void aContractGivesTheSchemaAndTheQuarantineRows() {
    String contract =
        write(
            "c.json",
            """
      {"fields": [{"name": "id", "type": "integer", "constraints": {"minimum": 1}},
                  {"name": "day", "type": "date", "format": "%d.%m.%Y"},
                  {"name": "sum.net", "type": "number", "decimalChar": ","},
                  {"name": "paid", "type": "boolean", "trueValues": ["ja"], "falseValues": ["nein"]}]}
      """);
    write("in/a.csv", "id;day;sum.net;paid\n1;31.01.2027;2,5;ja\n0;31.01.2027;1;nein\n");
    write("in/b.jsonl", "{\"id\":3,\"sum\":{\"net\":1.5},\"paid\":false,\"other\":1}\n");

    Dataset<Row> rows =
        linewise("contract=" + contract, "on-error=keep")
            .load(folder.resolve("in").toString())
            .drop("_file", "_input", "_end_line", "_record", "_offset", "_text");

    assertThat(rows.schema().simpleString())
        .isEqualTo(
            "struct<_line:bigint,id:bigint,day:date,sum.net:double,paid:boolean,_error:string>");
    assertThat(texts(rows, "_line", "id", "string(day)", "`sum.net`", "paid", "_error"))
        .containsExactly(
            "2|1|2027-01-31|2.5|true|null",
            "3|null|null|null|null|in 'id', '0' is not at least 1",
            "1|3|null|1.5|false|null");
    assertThat(
            linewise("contract=" + contract, "on-error=skip")
                .load(folder.resolve("in").toString())
                .count())
        .isEqualTo(2);
  }

  @AfterAll
  static void someFilesWereSplit() {
    assertThat(mostTasks).isGreaterThan(4);
  }

  private static List<List<Object>> read(ReaderCase given, String path, int splitSize) {
    DataFrameReader reader = linewise().options(given.options()).option("split-size", splitSize);
    String schema =
        given.fields().stream()
            .distinct()
            .map(name -> quoted(name) + (name.equals("_line") ? " BIGINT" : " STRING"))
            .collect(Collectors.joining(", "));
    // By place, since Spark takes names that differ only in case for one.
    List<String> names = given.fields().stream().distinct().toList();
    Column[] columns =
        given.fields().stream()
            .map(name -> functions.col("c" + names.indexOf(name)))
            .toArray(Column[]::new);
    String[] places =
        IntStream.range(0, names.size()).mapToObj(i -> "c" + i).toArray(String[]::new);
    Dataset<Row> rows = reader.schema(schema).load(path).toDF(places).select(columns);
    if (given.error() != null) {
      // Spark reports whichever task fails first. One task meets the faults in file order.
      return values(rows.coalesce(1));
    }
    List<List<Object>> values = values(rows);
    mostTasks = Math.max(mostTasks, rows.queryExecution().toRdd().getNumPartitions());
    return values;
  }

  private static String quoted(String name) {
    return "`" + name.replace("`", "``") + "`";
  }
}
