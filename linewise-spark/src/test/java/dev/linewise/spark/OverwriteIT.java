package dev.linewise.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.StructType;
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

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aSessionThatIsNotTheActiveOneIsGuarded(boolean cached) {
    Dataset<Row> rows =
        spark.newSession().read().format("linewise").schema("id INT").load(folder + "/t");
    Dataset<Row> query = cached ? rows.cache() : rows;
    assertThatThrownBy(() -> query.write().mode("overwrite").insertInto(target))
        .hasMessageContaining("because the same query reads " + data);
    assertThat(Path.of(data)).exists();
    rows.unpersist();
  }

  @Test
  void aDetourThroughAnRddIsGuardedUntilItIsCached() {
    spark.sql(
        "CREATE TABLE %s (id INT) USING linewise OPTIONS (path '%s/t')".formatted(source, folder));
    for (Dataset<Row> rows : List.of(spark.table(source), rows("t"))) {
      JavaRDD<Integer> ids = rows.javaRDD().map(row -> row.getInt(0) + 1);
      spark.createDataset(ids.rdd(), Encoders.INT()).createOrReplaceTempView("detour");
      assertRefused("SELECT value, 1 FROM detour");
    }
    JavaRDD<Row> next =
        rows("t").javaRDD().map(row -> RowFactory.create(row.getInt(0) + 1)).cache();
    spark.createDataFrame(next, StructType.fromDDL("id INT")).createOrReplaceTempView("detour");
    assertRefused("SELECT id, 1 FROM detour");
    assertThat(next.count()).isOne();
    spark.sql("INSERT OVERWRITE " + target + " SELECT id, 1 FROM detour");
    assertThat(texts(rows("t"))).containsExactly("8|1");
    next.unpersist();
  }

  @Test
  void aManagedTableIsNotSavedOverItself() {
    assumeFalse(isSpark3(), "it drops the table before any source hears of the write");
    String name = "managed" + System.nanoTime();
    spark.range(7, 8).write().format("json").saveAsTable(name);
    Dataset<Row> rows = reader("linewise-json").load("target/warehouse/" + name);
    assertThatThrownBy(() -> rows.write().format("json").mode("overwrite").saveAsTable(name))
        .hasMessageContaining("because the same query reads");
    assertThat(texts(spark.table(name))).containsExactly("7");
    spark.sql("DROP TABLE " + name);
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
