package dev.linewise.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Spark's {@code json} is the oracle for {@code linewise-json}. */
class PortedJsonIT extends SparkTestBase {
  private static final String ORDERS =
      """
      {"id":1,"to":{"city":"Oslo","zip":"0150"},"items":[{"sku":"a","n":2,"price":1.5},{"sku":"b","n":1,"price":3}],"paid":true}

      {"paid":null,"id":2,"items":[],"tags":["x",null],"day":"2027-01-31","none":null,"empty":{}}
      {"id":3,"to":null,"items":[null,{"n":7}],"at":"2027-01-31T10:00:00Z","text":"\\u00e9\\n\\"q\\""}
      """;
  private static final String DIRTY =
      """
      {"id":1,"t":"a"}
      {"id":"2","t":"b"}
      {"id":3,"t":
      not json
      {"id":5.0,"t":{"k": [1.50, true]}}
      7
      [{"id":8},{"id":9,"t":1e2}]
      []
      null
      {"id":10,"t":"j"}
      """;
  private static final String HALF_BAD =
      "{\"s\":{\"a\":1,\"b\":2}}\n{\"s\":{\"a\":3,\"b\":\"x\"}}\n";
  private static final String NESTED = "s STRUCT<a:INT,b:INT>";
  private static final String COLUMNS = "id INT, t STRING";

  static Stream<PortedJob> jobs() {
    return Stream.of(
        json(ORDERS),
        json(ORDERS, "header=true", "inferSchema=true", "samplingRatio=1.0"),
        json(ORDERS, "primitivesAsString=true"),
        json(ORDERS, "prefersDecimal=true"),
        json(ORDERS, "dropFieldIfAllNull=true"),
        json(ORDERS, "inferTimestamp=true"),
        json(ORDERS).select("id", "to.city", "items.n"),
        json(ORDERS)
            .then(
                rows ->
                    rows.selectExpr("id", "explode(items) AS item")
                        .where("item.n > 1")
                        .select("id", "item.sku")),
        json(ORDERS).select("count(*)"),
        json(ORDERS)
            .schema(
                "ID INT, id2 INT, day DATE, at TIMESTAMP, to MAP<STRING,STRING>, items ARRAY<STRUCT<N:INT,price:DECIMAL(5,2)>>"),
        json(ORDERS).schema("to STRING, items STRING, paid STRING, id STRING"),
        json(ORDERS.replace("\n", "\r\n")),
        json("{\"a.b\":1,\"a\":{\"b\":2},\"_line\":3,\"c[1]\":4,\"\":5,\" d\":6}\n"),
        json("{\"a\":{\"b\":2}}\n").schema("`a.b` INT, c INT"),
        json("{\"a\":1,\"a\":2,\"b\":{\"c\":3,\"c\":4}}\n").schema("a INT, b STRUCT<c:INT>"),
        json(
            "{\"a\":1,\"b\":1,\"c\":[1],\"d\":99999999999999999999,\"e\":[[]]}\n{\"a\":1.5,\"b\":\"x\",\"c\":{\"k\":1},\"d\":1,\"e\":[[1]]}\n"),
        json("{\"a\":1e400,\"b\":-0.0,\"c\":NaN,\"d\":\"NaN\",\"e\":-0}\n")
            .schema("a DOUBLE, b DOUBLE, c DOUBLE, d FLOAT, e DOUBLE"),
        json("{\"b\":\"aGk=\",\"t\":1800000000,\"n\":\"1,200.5\"}\n")
            .schema("b BINARY, t TIMESTAMP, n DECIMAL(9,1)"),
        json(
                "{\"d\":\"31.01.2027\",\"t\":\"31/01/2027 23:59\"}\n",
                "dateFormat=dd.MM.yyyy",
                "timestampFormat=dd/MM/yyyy HH:mm",
                "timeZone=UTC")
            .schema("d DATE, t TIMESTAMP"),
        json("{'id':1,'t':'a'}\n{\"id\":2}\n"),
        json(
            "{id:007 /* c */,\"t\":\"\\q\t\"}\n",
            "allowComments=true",
            "allowUnquotedFieldNames=true",
            "allowNumericLeadingZeros=true",
            "allowBackslashEscapingAnyCharacter=true",
            "allowUnquotedControlChars=true"),
        json("[{\"id\":1},{\"id\":2}]\n"),
        json(
            "[{'t':'a \"b\" {c}'},{\"t\":\"it's\" /* 'd' */},{'t':'\\'' // it's\n}]",
            "multiLine=true",
            "allowComments=true"),
        json(HALF_BAD, "mode=DROPMALFORMED").schema(NESTED).select("s.a"),
        json(HALF_BAD).schema(NESTED + ", _corrupt_record STRING").select("s.a", "_corrupt_record"),
        json("{\"t\":\"Tromsø\"}\n", "lineSep=\n").in("ISO-8859-1"),
        json(
            "[\n  {\"id\": 1,\n   \"to\": {\"city\": \"Oslo\"}},\n  {\"id\": 2}, {\"id\": 3,\n\"t\": [\"]\"]}\n]\n",
            "multiLine=true"),
        json("{\n  \"rows\": [{\"id\": 1},\n {\"id\": 2}]\n}", "multiLine=true")
            .select("inline(rows)"),
        json("[{\"t\":\"上海\"}]", "multiLine=true").in("UTF-16"),
        json(DIRTY, "mode=PERMISSIVE"),
        json(DIRTY, "mode=DROPMALFORMED"),
        json(DIRTY, "columnNameOfCorruptRecord=bad"),
        json(DIRTY).then(rows -> rows.where("_corrupt_record is null").select("id")),
        json(DIRTY, "mode=PERMISSIVE").schema(COLUMNS),
        json(DIRTY, "mode=DROPMALFORMED").schema(COLUMNS),
        json(DIRTY, "mode=DROPMALFORMED").schema(COLUMNS).select("count(*)"),
        json(DIRTY).schema(COLUMNS + ", _corrupt_record STRING"),
        json("{\"id\":1}\n{\"id\":\n", "mode=PERMISSIVE"),
        json(ORDERS)
            .schema(
                "id INT, to STRUCT<city:INT,zip:STRING>, items ARRAY<INT>, _corrupt_record STRING"),
        PortedJob.ofFolder("json", "n=1/a", "{\"id\":1}\n", "n=2/b", "{\"id\":2,\"t\":\"b\"}\n")
            .then(rows -> rows.where("n = 2")),
        PortedJob.ofFolder(
                "json", "n=1/a", "{\"id\":1}\n", "n=__HIVE_DEFAULT_PARTITION__/b", "{\"id\":2}\n")
            .schema("n STRING, id INT"));
  }

  @ParameterizedTest
  @MethodSource("jobs")
  void givesSparksRows(PortedJob job) throws IOException {
    job.verify(folder);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 6})
  void randomNestedRecords(int seed) throws IOException {
    List<String> records = new RandomRecords(seed).json(200);

    (seed % 3 == 0
            ? json("[" + String.join(",\n", records) + "]", "multiLine=true")
            : json(String.join("\n", records)))
        .verify(folder);
  }

  @Test
  void aBadRecordIsAnErrorUnlessTheQueryShowsIt() {
    Dataset<Row> rows = reader("linewise-json").load(write("a.json", "{\"id\":1}\n{\"id\":\n"));

    assertFails(rows.select("id"), "a.json:2: ");
    assertFails(rows.select("id"), "set multiLine to true if a value spans lines, or set mode to");
    assertThat(texts(rows, "_line", "*")).containsExactly("1|null|1", "2|{\"id\":|null");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "[{'a':'5\"'},{'a':'6\"'},{'a':'z'}]",
        "[{'a':'{'},{'a':'}'}]",
        "[{'a':'}, {'}]",
        "[{\"a\":1 /* 5\" */},{\"a\":2 /* 6\" */},{\"a\":3}]",
        "[{\"a\":1 // 5\"\n},{\"a\":2 // 6\"\n},{\"a\":3}]"
      })
  void anElementWhoseEndIsHiddenIsAnErrorInEveryMode(String document) {
    Dataset<Row> rows =
        reader("linewise-json", "multiLine=true", "allowComments=true", "mode=DROPMALFORMED")
            .schema("a STRING")
            .load(write("a.json", document));
    assertFails(rows, "a.json:1: a quote or bracket in a comment or in single quotes hides");
    assertFails(rows.groupBy().count(), "hides where this record ends");
    assertFails(rows.where("a = 'z'"), "hides where this record ends");
  }

  @Test
  void aStrayApostropheSpoilsOnlyItsElement() {
    String path = write("a.json", "[{\"a\":it's},{\"a\":\"z\"}]");
    assertThat(
            texts(
                reader("linewise-json", "multiLine=true", "mode=DROPMALFORMED")
                    .schema("a STRING")
                    .load(path)))
        .containsExactly("z");
  }

  @Test
  void eachElementOfADocumentHasItsLine() {
    String path = write("a.json", "{\"rows\": [\n{\"id\": 1},\n\n{\"id\": \"x\"}]}");
    Dataset<Row> rows =
        reader("linewise-json", "records=rows").schema("id INT, _corrupt_record STRING").load(path);

    assertThat(texts(rows, "_line", "*")).containsExactly("2|1|null", "4|null|{\"id\": \"x\"}");
  }

  private static PortedJob json(String content, String... options) {
    return PortedJob.of("json", content, options);
  }
}
