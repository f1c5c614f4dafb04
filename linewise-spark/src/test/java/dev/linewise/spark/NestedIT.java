package dev.linewise.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;

/** STRUCT, ARRAY and MAP columns, and {@code infer-schema}. */
class NestedIT extends SparkTestBase {
  private static final String ORDER =
      "id INT, user STRUCT<name: STRING, age: INT>, items ARRAY<STRUCT<sku: STRING, n: INT>>";

  private static final String ORDERS =
      """
      {"id":1,"user":{"name":"A\\u00e5","age":30},"items":[{"sku":"a","n":2},null,{"n":3}]}
      {"id":2,"user":{"NAME":"Bo","age":"x"},"items":[]}
      {"id":3,"user":null,"items":[{"sku":"c","n":4}],"by":{"a\\"b":[1,2],"c":null}}
      """;

  private static List<String> json(Dataset<Row> rows) {
    return rows.toJSON().collectAsList().stream().map(row -> row.replace('"', '\'')).toList();
  }

  @Test
  void jsonFillsNestedTypes() {
    Dataset<Row> rows =
        linewise("on-error=skip")
            .schema(ORDER + ", by MAP<STRING, ARRAY<INT>>")
            .load(write("a.jsonl", ORDERS));
    assertThat(json(rows))
        .containsExactly(
            "{'id':1,'user':{'name':'Aå','age':30},'items':[{'sku':'a','n':2},null,{'n':3}]}",
            "{'id':3,'items':[{'sku':'c','n':4}],'by':{'a\\'b':[1,2],'c':null}}");
    assertThat(texts(rows.selectExpr("_line", "explode(items) AS i"), "_line", "i.n"))
        .containsExactly("1|2", "1|null", "1|3", "3|4");
    // A field that is pruned is still checked, so that every query sees the same rows.
    assertThat(texts(rows, "user.name")).containsExactly("Aå", "null");
  }

  @Test
  void onlyTheNestedFieldsThatAQueryReadsAreConverted() {
    Dataset<Row> rows = linewise().schema(ORDER).load(write("a.jsonl", ORDERS));
    assertThat(texts(rows, "user.name")).containsExactly("Aå", "Bo", "null");
    assertFails(rows.select("user.age"), "a.jsonl:2: in the INT column 'user.age', 'x'");
  }

  @Test
  void aValueOfTheWrongShapeIsABadRecord() {
    String path = write("a.jsonl", "{\"a\":{\"b\":1}}\n{\"a\":[7]}\n{\"a\":{\"B\":2}}\n");
    assertFails(
        linewise().schema("a STRUCT<b: INT>").load(path), "a.jsonl:2: in the STRUCT column");
    assertFails(
        linewise().schema("a STRUCT<c: INT NOT NULL>").load(path), "a.jsonl:1: 'a.c' has no value");
    Dataset<Row> alike =
        linewise("on-error=skip", "infer-schema=true")
            .load(write("b.jsonl", "{\"a\":{\"b\":1}}\n{\"a\":{\"B\":2}}\n"));
    assertThat(json(alike.select("a"))).containsExactly("{'a':{'b':1}}", "{'a':{'B':2}}");
  }

  @Test
  void xmlElementsAreStructsAndTheirRepeatsAreArrays() {
    String path =
        write(
            "a.xml",
            """
            <all>
            <o id="1"><i n="2">a &amp; b</i><to><city>Oslo</city><tel>1</tel><tel>2</tel></to></o>
            <o id="2"><i n="3"/><i n="4">c</i><to><tel>3</tel></to></o>
            </all>
            """);
    Dataset<Row> inferred = linewise("tag=o", "infer-schema=true").load(path);
    assertThat(json(inferred.select("_line", "`@id`", "i", "to")))
        .containsExactly(
            "{'_line':2,'@id':1,'i':[{'@n':2,'.':'a & b'}],'to':{'city':'Oslo','tel':[1,2]}}",
            "{'_line':3,'@id':2,'i':[{'@n':3},{'@n':4,'.':'c'}],'to':{'tel':[3]}}");
    for (String schema :
        List.of("to STRUCT<tel: INT>", "i STRUCT<`@n`: INT>", "to MAP<STRING, STRING>")) {
      assertFails(linewise("tag=o", "on-error=skip").schema(schema).load(path), "several values");
    }
  }

  @Test
  void typesAreInferredAcrossFilesAndFormats() {
    write("in/a.csv", "Id,when,_line,zip\n1,2027-01-31,5,01067\n");
    write("in/b.jsonl", "{\"id\":2.5,\"when\":\"2027-02-01T10:00:00Z\",\"at\":{\"x\":true}}\n");
    Dataset<Row> rows =
        linewise("infer-schema=true", "field.flag=at.x").load(folder + "/in/b.jsonl");
    assertThat(rows.select("at", "flag").schema().simpleString())
        .isEqualTo("struct<at:struct<x:boolean>,flag:boolean>");
    rows = linewise("infer-schema=true", "samplingRatio=0.5").load(folder + "/in");
    Dataset<Row> fields = rows.select("id", "when", "`_line[2]`", "zip", "at");
    assertThat(fields.schema().simpleString())
        .isEqualTo(
            "struct<id:double,when:timestamp,_line[2]:bigint,zip:string,at:struct<x:boolean>>");
    assertThat(texts(fields, "id", "`_line[2]`", "zip", "at.x"))
        .containsExactly("1.0|5|01067|null", "2.5|null|null|true");
  }

  @Test
  void aTableWithoutAHeaderTakesItsSchemaByPositionAndItsDatesByPattern() {
    String path = write("a.csv", "31.01.2027,7,1/2/27 3:04 PM\n");
    Dataset<Row> rows =
        linewise("header=false", "date-format=dd.MM.yyyy", "timestamp-format=M/d/yy h:mm a")
            .schema("day DATE, _line BIGINT, n INT, at TIMESTAMP")
            .load(path);
    assertThat(texts(rows, "string(day)", "_line", "n", "string(at)"))
        .containsExactly("2027-01-31|1|7|2027-01-02 15:04:00");
    assertThat(texts(linewise("header=false").schema("c2 INT").load(path))).containsExactly("7");
  }
}
