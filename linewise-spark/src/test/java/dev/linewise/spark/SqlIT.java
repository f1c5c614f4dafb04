package dev.linewise.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SqlIT extends SparkTestBase {
  private String path;
  private String options;

  @BeforeEach
  void writeOrders() {
    path = write("a.csv", "town,amount\n\"Os\nlo\",1\nRome,2\n");
    options =
        " USING linewise OPTIONS (path '" + path + "', 'split-size' 9, field.homeCity 'town')";
  }

  @Test
  void aViewWithoutASchemaHasThePositions() {
    spark.sql("CREATE TEMPORARY VIEW inferred" + options);
    assertThat(texts(spark.sql("SELECT _line, homeCity FROM inferred WHERE _record = 2")))
        .containsExactly("4|Rome");
  }

  @Test
  void aViewWithASchemaHasThePositionsItNames() {
    spark.sql("CREATE TEMPORARY VIEW typed (_line BIGINT, amount INT)" + options);
    assertThat(texts(spark.sql("SELECT sum(_line * amount) FROM typed"))).containsExactly("10");
  }

  @Test
  void theCatalogKeepsTables() {
    spark.sql("CREATE TABLE kept" + options);
    assertThat(texts(spark.sql("SELECT _line, homeCity FROM kept WHERE _line > 2")))
        .containsExactly("4|Rome");
    spark.sql("CREATE TABLE kept_typed (_end_line INT, homeCity VARCHAR(9), amount INT)" + options);
    assertThat(texts(spark.sql("SELECT * FROM kept_typed")))
        .containsExactly("3|Os\nlo|1", "4|Rome|2");
    assertThat(spark.table("kept_typed").count()).isEqualTo(2);
    spark.sql("CREATE TABLE plain USING linewise COMMENT 'Rome' LOCATION '" + path + "'");
    assertThat(texts(spark.sql("SELECT amount FROM plain"))).containsExactly("1", "2");
    spark.sql("DROP TABLE kept");
    assertThat(folder.resolve("a.csv")).exists();
  }

  @Test
  void theManualsQueriesGiveWhatItShows() throws IOException {
    Path home = Path.of(System.getProperty("linewise.home"));
    Matcher example =
        Pattern.compile("(?s)```sql\n(.*?)```\\s*```text\n(.*?)```")
            .matcher(Files.readString(home.resolve("docs/spark.md")));
    int examples = 0;
    for (; example.find(); examples++) {
      List<String> rows = List.of();
      for (String statement : example.group(1).split(";\n")) {
        rows = texts(spark.sql(statement.replace("'examples/", "'" + home + "/examples/")));
      }
      assertThat(rows)
          .map(row -> row.replace('|', '\t').replace("null", "NULL"))
          .isEqualTo(example.group(2).lines().toList());
    }
    assertThat(examples).isPositive();
  }
}
