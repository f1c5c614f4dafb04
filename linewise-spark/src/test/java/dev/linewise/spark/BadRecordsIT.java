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
  void notNullIsEnforced() {
    String path = write("a.jsonl", "{\"a\":1}\n{}\n");
    assertFails(linewise().schema("a INT NOT NULL").load(path), "a.jsonl:2: 'a' has no value");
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
  void eachScanListsItsRejectsInFileOrder() {
    String rejects = folder.resolve("rejects").toString();
    Dataset<Row> rows =
        linewise("on-error=skip", "rejects=" + rejects, "split-size=12")
            .schema(SCHEMA)
            .load(write("a.csv", DIRTY));
    assertThat(rows.count()).isEqualTo(4);
    assertThat(texts(linewise().load(rejects), "line", "text"))
        .containsExactly("3|x,b,2", "5|4", "6|5,e,0.55");
    assertThat(rows.limit(9).collectAsList()).hasSize(4);
    assertThat(folder.resolve("rejects").toFile().list()).hasSize(2);
    assertThat(linewise().load(rejects).count()).isEqualTo(6);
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
