package dev.linewise.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.execution.SparkPlan;
import org.junit.jupiter.api.Test;

class BadRecordsIT extends SparkTestBase {
  private static final String SCHEMA = "id INT, t STRING, price DECIMAL(25,1)";
  private static final String DIRTY =
      "id,t,price\n1,a,1\nx,b,2\n3,,\n4\n5,e,0.55\n,f,6.50\n7,g,7\n";

  @Test
  void theFirstValueThatDoesNotFitIsNamedWithItsLine() {
    String path = write("a.csv", "a,b\n1,1\n2,300\n4000000000,3\n");
    assertFails(
        linewise().schema("a INT, b TINYINT").load(path),
        "a.csv:3: in the TINYINT column 'b', '300' is out of range");
  }

  @Test
  void aTaskThatWasNotPlannedStillKnowsTheLine() {
    String path = write("a.txt", "1\n".repeat(90) + "x\n" + "1\n".repeat(9));
    assertFails(linewise("split-size=50").schema("_text INT").load(path), "a.txt:91: ");
  }

  @Test
  void aFaultAmongTheWantedRecordsIsNotPassedOver() {
    Dataset<Row> rows = linewise().schema("_text INT").load(write("a.txt", "1\n2\nx\n4\n5\n"));

    assertFails(rows.where("_record <= 4"), "a.txt:3: ");
    assertThat(texts(rows.where("_record <= 2"))).containsExactly("1", "2");
  }

  @Test
  void notNullIsEnforced() {
    String path = write("a.jsonl", "{\"a\":1}\n{}\n");
    assertFails(linewise().schema("a INT NOT NULL").load(path), "a.jsonl:2: 'a' has no value");
  }

  @Test
  void aRecordThatBreaksNotNullIsKeptAsBad() {
    String path =
        write("a.jsonl", "{\"a\":1,\"s\":{\"b\":2}}\n{\"s\":{\"b\":2}}\n{\"a\":3,\"s\":{}}\n");
    Dataset<Row> rows =
        linewise("on-error=keep").schema("a INT NOT NULL, s STRUCT<b: INT NOT NULL>").load(path);
    assertThat(texts(rows, "a", "s.b", "left(_error, 18)"))
        .containsExactly(
            "1|2|null", "null|null|'a' has no value; ", "null|null|'s.b' has no value");
    assertThat(texts(rows.where("_error is not null"), "_line")).containsExactly("2", "3");
    assertThat(texts(rows.where("a is null"), "_line")).containsExactly("2", "3");
    spark.sql(
        "CREATE TABLE kept (a INT NOT NULL, _error STRING) USING linewise OPTIONS (`on-error` 'keep', path '%s')"
            .formatted(path));
    assertThat(texts(spark.table("kept"), "a", "_error is null"))
        .containsExactly("1|true", "null|false", "3|true");
  }

  @Test
  void everyQuerySkipsTheSameRecordsAndCountsThem() {
    Dataset<Row> all = linewise("on-error=skip").schema(SCHEMA).load(write("a.csv", DIRTY));
    Dataset<Row> rows = all.select("_record", "id", "t", "price");
    assertThat(texts(rows)).containsExactly("1|1|a|1.0", "3|3||null", "6|null|f|6.5", "7|7|g|7.0");
    assertThat(skipped(rows)).isEqualTo(3);
    assertThat(texts(all, "t")).containsExactly("a", "", "f", "g");
    assertThat(all.count()).isEqualTo(4);
  }

  @Test
  void aScanThatStopsEarlyCountsWhatItSkipped() {
    Dataset<Row> rows =
        linewise("on-error=skip").schema(SCHEMA).load(write("a.csv", DIRTY)).limit(4);
    assertThat(rows.collectAsList()).hasSize(4);
    assertThat(skipped(rows)).isEqualTo(3);
  }

  @Test
  void howeverOftenATableIsReadEachRejectIsListedOnce() {
    String rejects = folder.resolve("rejects").toString();
    Dataset<Row> rows = skipping("rejects").option("split-size", 12).load(write("a.csv", DIRTY));

    assertThat(rows.where("_line = 5").count()).isZero();
    assertThat(texts(linewise().load(rejects), "line")).containsExactly("5");
    assertThat(rows.count()).isEqualTo(4);
    rows.write().format("noop").mode("overwrite").save();
    assertThat(rows.limit(9).collectAsList()).hasSize(4);
    assertThat(texts(linewise().load(rejects), "line", "text"))
        .containsExactlyInAnyOrder("3|x,b,2", "5|4", "6|5,e,0.55");
  }

  @Test
  void rejectsOnOneLineAreToldApart() {
    String path = write("a.json", "[" + "{\"id\":\"x\"},".repeat(20) + "{\"id\":1}]");

    assertThat(skipping("rejects").option("split-size", 40).load(path).count()).isOne();
    assertThat(linewise().load(folder + "/rejects").count()).isEqualTo(20);
  }

  @Test
  void aCleanRunLeavesAnEmptyListAndExplainingLeavesNone() {
    Dataset<Row> rows = skipping("rejects").load(write("a.csv", "id,t,price\n1,a,1\n"));

    assertThat(rows.queryExecution().executedPlan().toString()).contains("BatchScan");
    assertThat(folder.resolve("rejects")).doesNotExist();
    assertThat(rows.count()).isOne();
    assertThat(texts(linewise().load(folder + "/rejects"), "file", "line", "reason", "text"))
        .isEmpty();
  }

  @Test
  void keptRecordsHaveTheirReasonAndNoValues() {
    String path = write("a.csv", DIRTY);
    Dataset<Row> rows = linewise("on-error=keep").schema(SCHEMA).load(path);

    assertThat(texts(rows.where("_error is not null"), "_line", "t", "_text"))
        .containsExactly("3|null|x,b,2", "5|null|4", "6|null|5,e,0.55");
    assertThat(texts(rows.where("t >= 'a'"), "t")).containsExactly("a", "f", "g");
    assertThat(linewise("on-error=keep").load(path).columns()).endsWith("price", "_error");
  }

  @Test
  void comparisonsThatCoreMakesKeepSparksMeaning() {
    Dataset<Row> rows =
        linewise()
            .schema("t STRING, n INT, other INT")
            .load(write("a.csv", "t,n,other\n,1,1\nb,2,2\nc,3,x\n"));

    assertThat(texts(rows.where("t < 'c' and n < 3"), "other")).containsExactly("1", "2");
    assertThat(texts(rows.where("n in (1, 7) or t = 'b'"), "other")).containsExactly("1", "2");
    assertThat(texts(rows.where("t in ('', 'b')"), "n")).containsExactly("1", "2");
    assertThat(texts(rows.where("t <= ''"), "n")).containsExactly("1");
    assertFails(rows.where("other = 1"), "a.csv:4: ");
  }

  @Test
  void aMistypedTagIsAnError() {
    assertFails(
        linewise("tag=order").schema("id INT").load(write("a.xml", "<all><Order/></all>")),
        "order");
  }

  @Test
  void rejectsWhereALaterScanWouldReadThemAreRefused() throws IOException {
    write("in/a.csv", DIRTY);
    Files.createSymbolicLink(folder.resolve("link"), folder.resolve("in"));
    for (String path : List.of("in", "in/", "i*", "*/bad", "link", "in/../in")) {
      assertFails(skipping("in/bad").load("file:" + folder + "/" + path), "is inside the input");
    }
    assertFails(
        skipping("in").option("input.shop.path", folder + "/in").load(), "is inside the input");
    assertThat(folder.resolve("in").toFile().list()).containsExactly("a.csv");
  }

  @Test
  void rejectsThatNoScanListsMayLieBesideTheData() {
    write("in/a.csv", DIRTY);
    assertThat(skipping("in/_bad").load(folder + "/in").count()).isEqualTo(4);
    assertThat(skipping("in-bad").load(folder + "/in").count()).isEqualTo(4);
    assertThat(skipping("in/bad").load(folder + "/in/*.csv").count()).isEqualTo(4);
  }

  private DataFrameReader skipping(String rejects) {
    return linewise("on-error=skip", "rejects=" + folder.resolve(rejects)).schema(SCHEMA);
  }

  @Test
  void aFileThatChangesAfterPlanningFailsTheQuery() {
    Dataset<Row> rows = linewise("split-size=4").load(write("a.txt", "a\nb\nc\nd\n"));
    assertThat(rows.queryExecution().toRdd().getNumPartitions()).isEqualTo(2);
    write("a.txt", "\n\na\nb\nc\nd\n");
    assertFails(rows, "a.txt: the file changed between planning and reading");
  }

  private static long skipped(Dataset<Row> rows) {
    SparkPlan scan = rows.queryExecution().executedPlan();
    while (!scan.metrics().contains("skippedRecords")) {
      scan = scan.p(1);
    }
    return scan.metrics().apply("skippedRecords").value();
  }
}
