package dev.linewise.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OverwriteIT extends SparkTestBase {
  private static final AtomicInteger TABLES = new AtomicInteger();

  private final String target = "target" + TABLES.incrementAndGet();
  private final String source = "source" + TABLES.get();
  private String data;

  @BeforeEach
  void makeTable() {
    data = write("t/p=1/a.csv", "id\n7\n");
    spark.sql(
        "CREATE TABLE %s (id INT, p INT) USING csv OPTIONS (header true) PARTITIONED BY (p) LOCATION '%s/t'"
            .formatted(target, folder));
  }

  @ParameterizedTest
  @ValueSource(strings = {"TABLE", "TEMPORARY VIEW"})
  void aTableThatTheQueryReadsIsNotOverwritten(String kind) {
    spark.sql(
        "CREATE %s %s (id INT) USING linewise OPTIONS (path '%s/t')"
            .formatted(kind, source, folder));

    assertRefused("SELECT id, 1 FROM " + source);
    assertRefused("PARTITION (p = 1) SELECT id FROM " + source);
    assertRefused("SELECT (SELECT max(id) FROM " + source + "), 1");
    spark.sql("INSERT OVERWRITE " + target + " PARTITION (p = 2) SELECT id + 1 FROM " + source);
    assertThat(texts(rows("t"))).containsExactly("7|1", "8|2");
  }

  @Test
  void aCacheMustBeFilledFirst() {
    Dataset<Row> rows = rows("t").groupBy("id").count().cache();
    rows.createOrReplaceTempView(source);

    assertRefused("SELECT id, 1 FROM " + source);
    assertThat(rows.count()).isOne();
    spark.sql("INSERT OVERWRITE " + target + " SELECT id + 1, 1 FROM " + source);
    assertThat(texts(rows("t"))).containsExactly("8|1");
    rows.unpersist();
  }

  @Test
  void aFolderIsGuardedUnderAnyOfItsNames() throws IOException {
    Files.createSymbolicLink(folder.resolve("link"), folder.resolve("t"));

    for (String written : List.of("/t", "/link/p=1", "")) {
      assertThatThrownBy(() -> rows("link").write().mode("overwrite").csv(folder + written))
          .hasMessageContaining("cannot overwrite");
    }
    assertThat(Path.of(data)).exists();
    rows("t").write().mode("overwrite").csv(folder + "/t2");
    assertThat(folder.resolve("t2/_SUCCESS")).exists();
  }

  private Dataset<Row> rows(String name) {
    return linewise().schema("id INT").load(folder.resolve(name).toString());
  }

  private void assertRefused(String query) {
    assertThatThrownBy(() -> spark.sql("INSERT OVERWRITE " + target + " " + query))
        .hasMessageContaining("because the same query reads " + data);
    assertThat(Path.of(data)).exists();
  }
}
