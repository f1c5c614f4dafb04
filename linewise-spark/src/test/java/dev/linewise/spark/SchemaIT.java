package dev.linewise.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;

class SchemaIT extends SparkTestBase {
  private static final String[] POSITIONS = {
    "_file", "_input", "_line", "_end_line", "_record", "_offset", "_text"
  };

  @Test
  void withoutASchemaPositionsAreOrdinaryColumns() {
    String path = write("a.csv", "id,t\n1,\"p\nq\"\n2,\n");
    Dataset<Row> rows = linewise().load(path);
    assertThat(rows.columns()).startsWith(POSITIONS).endsWith("id", "t").hasSize(9);
    assertThat(texts(rows))
        .containsExactly(path + "|null|2|3|1|5|1,\"p\nq\"|1|p\nq", path + "|null|4|4|2|13|2,|2|");
    assertThat(texts(rows, "input_file_name()")).containsOnly("file://" + path);
  }

  @Test
  void withASchemaPositionsAreHiddenUnlessItNamesThem() {
    String path = write("a.csv", "id\n7\n8\n");
    Dataset<Row> rows = linewise().schema("id INT, _Record INT").load(path);
    assertThat(texts(rows)).containsExactly("7|1", "8|2");
    assertThat(texts(rows.where("_line > 2"), "_line", "_file", "id"))
        .containsExactly("3|" + path + "|8");
  }

  @Test
  void differentHeadersGiveTheirUnion() {
    write("a.csv", "id,City\n1,Oslo\n");
    write("b.csv", "city;zip\nRome;00100\n");
    write("empty.csv", "");
    Dataset<Row> rows = linewise().load(folder.toString());
    assertThat(fields(rows)).containsExactly("id", "City", "zip");
    assertThat(texts(rows, "id", "city", "zip")).containsExactly("1|Oslo|null", "null|Rome|00100");
    assertThat(texts(linewise().schema("id INT, zip INT").load(folder.toString()), "zip"))
        .containsExactly("null", "100");
  }

  @Test
  void aNameThatNoHeaderHasIsAnError() {
    String path = write("a.csv", "id,city\n1,Oslo\n");
    assertFails(
        linewise().schema("town STRING").load(path),
        "a.csv: there is no field 'town'; the fields are 'id', 'city'");
  }

  @Test
  void namesThatDifferOnlyInCaseDoNotCollide() {
    write("a.csv", "id,ID,id_2,_LINE,_line\n1,2,3,4,5\n");
    write("b.csv", "ID\n6\n");
    Dataset<Row> rows = linewise().load(folder.toString());
    assertThat(fields(rows)).containsExactly("id", "ID_3", "id_2", "_LINE_2", "_line[2]");
    assertThat(texts(rows, "id", "ID_3", "id_2", "_LINE_2", "`_line[2]`", "_line"))
        .containsExactly("1|2|3|4|5|2", "null|6|null|null|null|2");
  }

  @Test
  void jsonKeysDoNotCollideWithEachOtherOrWithPositions() {
    Dataset<Row> rows = linewise().load(write("a.jsonl", "{\"a\":1,\"A\":2,\"_line\":9}\n"));
    assertThat(texts(rows, "a", "A_2", "_line_2", "_line")).containsExactly("1|2|9|1");
  }

  @Test
  void xmlNamesKeepTheirSpellingInAUnion() {
    write("a.csv", "City,Zip\nOslo,1\n");
    write("b.xml", "<all><r><city>Rome</city><zip>2</zip></r></all>");
    write("c.xml", "<all><r><ZIP>3</ZIP></r></all>");
    Dataset<Row> rows = linewise("tag=r").load(folder.toString());
    assertThat(texts(rows, fields(rows).toArray(String[]::new)))
        .containsExactly("Oslo|1|null|null", "Rome|null|2|null", "null|null|null|3");
  }

  @Test
  void aRareFieldOfJsonOrXmlIsFound() {
    write("a.jsonl", "{\"id\":1}\n".repeat(50) + "{\"user\":{\"id\":7}}\n");
    write("b.xml", "<all>" + "<r><id>1</id></r>\n".repeat(50) + "<r k='x'/></all>");
    Dataset<Row> rows = linewise("tag=r", "split-size=200").load(folder.toString());
    assertThat(fields(rows)).containsExactly("id", "user.id", "@k");
    assertThat(texts(rows.where("id is null"), "_line", "`user.id`", "`@k`"))
        .containsExactly("51|7|null", "51|null|x");
  }

  @Test
  void namedInputsShareASchemaAndKeepTheirLetterCase() {
    write("web/a.xml", "<all><order><to><city>Oslo</city></to></order></all>");
    write("shop/b.txt", "Town;sum\nRome;1,5\n");
    Dataset<Row> rows =
        linewise(
                "input.Web.path=" + folder.resolve("web"),
                "Input.Web.TAG=order",
                "input.Web.field.homeCity=to/city",
                "input.Shop.match=shop/*",
                "input.Shop.format=csv",
                "input.Shop.Field.homeCity=town")
            .load(folder.resolve("shop").toString());
    assertThat(fields(rows)).containsExactly("homeCity", "sum");
    assertThat(texts(rows, "_input", "homeCity")).containsExactly("Shop|Rome", "Web|Oslo");
    assertFails(rows.where("_input = 'shop'"), "compare _input with 'Shop'");
  }

  @Test
  void severalPathsAndFileSystemSettingsAreNoUnknownOptions() {
    String first = write("a,\"1.txt", "a\n");
    String second = write("b.txt", "b\n");
    Dataset<Row> rows = linewise("fs.s3a.access.key=hush").load(first, "file:" + second);
    assertThat(texts(rows, "_text")).containsExactly("a", "b");
    assertThat(rows.queryExecution().toString()).doesNotContain("hush");
  }

  @Test
  void mistakesAreNamed() {
    String path = write("a.csv", "id\n1\n");
    assertThatThrownBy(() -> linewise("skipLines=1").schema("id INT").load(path))
        .hasMessage("unknown option 'skiplines'; did you mean skip-lines?");
    assertFails(linewise().schema("id ARRAY<INT>").load(path), "only JSON and XML");
    assertThatThrownBy(() -> linewise().schema("id INTERVAL DAY").load(path))
        .hasMessageContaining("'id' cannot be INTERVAL DAY");
    assertThatThrownBy(() -> linewise().load()).hasMessageContaining("give a path");
    assertThatThrownBy(() -> linewise().load(path + "x")).hasMessageContaining("no such file");
  }

  @Test
  void aQueryReadsTheFilesAsTheyAreThen() {
    Dataset<Row> rows = linewise().load(write("a.txt", "a\n"));
    write("a.txt", "a\nb\n");
    assertThat(rows.count()).isEqualTo(2);
  }

  private static List<String> fields(Dataset<Row> rows) {
    return Arrays.stream(rows.columns()).skip(POSITIONS.length).toList();
  }
}
