package dev.linewise.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the four names have in common, and {@code linewise-text}. */
class PortedFilesIT extends SparkTestBase {
  private static final PortedJob TREE =
      PortedJob.ofFolder(
          "text",
          "a.txt",
          "a\n",
          "b.log",
          "b\n",
          "sub/c.txt",
          "c\n",
          "_d.txt",
          "d\n",
          ".e",
          "e\n",
          "f.txt._COPYING_",
          "f\n");
  private static final PortedJob PARTS =
      PortedJob.ofFolder(
          "text", "y=2026/_k=1.5/a", "a\n", "y=2027/_k=2/b b", "b\nc\n", "_SUCCESS", "");

  static Stream<PortedJob> jobs() {
    return Stream.of(
        text("\ufeffa\n\n b \r\nc\rd"),
        text("a\nb\na\n").then(Dataset::distinct),
        text("a\nb\n").schema("line STRING").select("upper(line)", "input_file_name()"),
        text("a\n\nb\n", "wholetext=false").select("count(*)"),
        text("a\r\n\nb\rc\n", "lineSep=\n"),
        text("a;;b\n;c;", "lineSep=;"),
        text("Tromsø\n").in("ISO-8859-1").select("hex(value)"),
        text(""),
        TREE,
        TREE.with("recursiveFileLookup=true"),
        TREE.with("recursiveFileLookup=true", "pathGlobFilter=*.txt"),
        TREE.with("modifiedAfter=2000-01-01T00:00:00"),
        TREE.with("modifiedBefore=2000-01-01T00:00:00"),
        PARTS,
        PARTS.with("recursiveFileLookup=true"),
        PARTS.then(rows -> rows.where("y - _k > 2024.7").groupBy("y").count()),
        PARTS.select(
            "_metadata.file_path",
            "_metadata.file_name",
            "_metadata.file_size",
            "_metadata.file_modification_time"),
        PortedJob.ofFolder("text", "a.txt", "a\n", "b.txt.gz", "no gzip")
            .with("ignoreCorruptFiles=true"),
        PortedJob.ofFolder("csv", "_SUCCESS", "").schema("id INT"));
  }

  @ParameterizedTest
  @MethodSource("jobs")
  void givesSparksRows(PortedJob job) throws IOException {
    job.verify(folder);
  }

  @Test
  void globsAndBasePathAreSparks() {
    write("y=1/a.txt", "a\n");
    write("y=2/b.txt", "b\n");
    write("y=3/c.txt", "c\n");
    String glob = folder + "/y={1,3}";

    assertThat(texts(reader("linewise-text").load(glob))).containsExactly("a", "c");
    assertThat(texts(reader("linewise-text", "basePath=" + folder).load(glob, folder + "/y=2")))
        .containsExactly("a|1", "b|2", "c|3");
    assertThatThrownBy(() -> reader("linewise-text").load(folder + "/absent"))
        .hasMessageContaining("PATH_NOT_FOUND");
  }

  @Test
  void positionsAreHiddenAndCountAcrossFilesThatAreLeftOut() {
    write("y=1/a.txt", "a\nb\n");
    write("y=2/a.txt", "c\nd\n");
    Dataset<Row> rows = reader("linewise-text").load(folder.toString());

    assertThat(rows.columns()).containsExactly("value", "y");
    assertThat(texts(rows.where("y = 2"), "_row", "_line", "value"))
        .containsExactly("3|1|c", "4|2|d");
  }

  @Test
  void everyActionReadsTheFilesThatWereLoadedUntilTheTableIsRefreshed() {
    write("a.txt", "a\n");
    Dataset<Row> rows = reader("linewise-text").load(folder.toString());
    rows.createOrReplaceTempView("landing");
    write("b.txt", "b\n");

    assertThat(rows.count()).isOne();
    spark.sql("REFRESH TABLE landing");
    assertThat(texts(spark.table("landing"))).containsExactly("a", "b");
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "linewise-csv"})
  void onlyItsOwnRefreshOrAWriteToItsCacheRenewsATable(String format) {
    write("in/a.csv", "1\n");
    String path = folder + "/in";
    Dataset<Row> kept = reader(format).schema("n INT").load(path);
    Dataset<Row> cached = reader(format).schema("m INT").load(path).where("m > 0").cache();
    assertThat(kept.count() + cached.count()).isEqualTo(2);

    write("in/b.csv", "2\n");
    spark.range(1).createOrReplaceTempView("other");
    spark.sql("REFRESH TABLE other");
    assertThat(kept.count() + cached.count()).isEqualTo(2);

    cached.write().mode("append").csv(path);
    assertThat(List.of(kept.count(), cached.count())).containsExactly(1L, 3L);
    cached.unpersist();
  }

  @Test
  void noPathsUnderASchemaGiveNoRows() {
    assertThat(reader("linewise-json").schema("n INT").load(new String[0]).count()).isZero();
  }

  @Test
  void aPartitionThatIsAddedToTheCatalogIsReadOrRefused() {
    assumeTrue(isSpark3(), "Spark 4 refuses to add one");
    write("t/day=1/a.csv", "1\n");
    spark.sql(
        "CREATE TABLE by_day (n INT, day INT) USING `linewise-csv` PARTITIONED BY (day) LOCATION '"
            + folder
            + "/t'");
    try {
      assertThat(texts(spark.table("by_day"))).containsExactly("1|1");
      write("t/day=2/a.csv", "2\n");
      spark.sql("ALTER TABLE by_day ADD PARTITION (day = 2)");
      assertThat(texts(spark.table("by_day"))).containsExactly("1|1", "2|2");
      write("elsewhere/a.csv", "3\n");
      spark.sql("ALTER TABLE by_day ADD PARTITION (day = 3) LOCATION '" + folder + "/elsewhere'");
      assertFails(spark.table("by_day"), "has a partition at");
    } finally {
      spark.sql("DROP TABLE by_day");
    }
  }

  @Test
  void aJoinLeavesOutTheFoldersThatItCannotMatch() {
    write("facts/day=2027-01-30/a.gz", "no gzip");
    write("facts/day=2027-01-31/a.txt", "b\n");
    Dataset<Row> days =
        spark
            .read()
            .schema("day DATE, kind STRING")
            .csv(write("days.csv", "2027-01-30,x\n2027-01-31,y\n"));
    Dataset<Row> facts = reader("linewise-text").load(folder + "/facts");

    assertThat(texts(facts.join(days.where("kind = 'y'").hint("broadcast"), "day"), "value"))
        .containsExactly("b");
  }

  @Test
  void sqlTakesTheNames() {
    write("n=1/a.csv", "id\n7\n");
    String source =
        " USING `linewise-csv` OPTIONS (header true, inferSchema true, path '" + folder + "')";
    spark.sql("CREATE TEMPORARY VIEW ported_view" + source);
    spark.sql("CREATE TABLE ported_inferred" + source);
    spark.sql("CREATE TABLE ported_given (x BIGINT, n INT)" + source);

    for (String table : List.of("ported_view", "ported_inferred", "ported_given")) {
      assertThat(texts(spark.sql("SELECT * FROM " + table + " WHERE n = 1")))
          .containsExactly("7|1");
    }
  }

  @Test
  void anOptionThatIsNotFollowedIsNamed() {
    assertRefused("csv", "headr=true", "does not follow the option 'headr'; did you mean header?");
    assertRefused("csv", "mode=lenient", "mode cannot be 'lenient'");
    assertRefused("csv", "lineSep=;", "lineSep cannot be ';'");
    assertRefused(
        "json", "singleVariantColumn=v", "does not follow the option 'singleVariantColumn'");
    assertRefused("json", "on-error=skip", "does not follow the option 'on-error'");
    assertRefused("text", "wholetext=true", "wholetext cannot be 'true'");
    assertRefused("xml", "rootTag=all", "needs rowTag");
  }

  private void assertRefused(String format, String option, String message) {
    String path = write("a", "a\n");
    assertThatThrownBy(() -> reader("linewise-" + format, option).load(path))
        .hasMessageContaining(message);
  }

  private static PortedJob text(String content, String... options) {
    return PortedJob.of("text", content, options);
  }
}
