package dev.linewise.spark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerStageSubmitted;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class PlanningIT extends SparkTestBase {
  private static final int LINES = 300_000;

  private final AtomicInteger planningStages = new AtomicInteger();
  private final SparkListener listener =
      new SparkListener() {
        @Override
        public void onStageSubmitted(SparkListenerStageSubmitted stage) {
          if (stage.stageInfo().name().startsWith("collect at Cluster")) {
            planningStages.incrementAndGet();
          }
        }
      };
  private String path;

  /** Each line holds its own number. */
  @BeforeEach
  void writeNumbers() throws TimeoutException {
    path =
        write("n.txt", IntStream.rangeClosed(1, LINES).mapToObj(n -> n + "\n").collect(joining()));
    spark.sparkContext().listenerBus().waitUntilEmpty();
    spark.sparkContext().addSparkListener(listener);
  }

  @AfterEach
  void stopListening() {
    spark.sparkContext().removeSparkListener(listener);
  }

  @Test
  void aScanIsPlannedOnceAndNotToBeExplained() throws TimeoutException {
    Dataset<Row> sums = numbers().groupBy("_file").sum("_line", "_text").drop("_file");
    assertThat(sums.queryExecution().toString()).contains("BatchScan");
    assertThat(planningJobs()).isZero();
    assertThat(texts(sums)).containsExactly("45000150000|45000150000");
    assertThat(planningJobs()).isOne();
  }

  @Test
  void linesAreNotPlannedUnlessNumbersAreRead() throws TimeoutException {
    Dataset<Row> rows = numbers().select("_text", "_offset");
    assertThat(tasks(rows)).isEqualTo(8);
    assertThat(texts(rows, "count(*)", "sum(_text)", "max(_offset)"))
        .containsExactly("300000|45000150000|1988888");
    assertThat(numbers().count()).isEqualTo(LINES);
    assertThat(planningJobs()).isZero();
  }

  @Test
  void csvIsPlannedToBeCountedOnlyIfItsQuotesDoNotShowWhereRowsStart() throws TimeoutException {
    String plain = write("a.csv", "t\n" + "\"a\nb\"\n".repeat(100));
    assertThat(linewise("split-size=100").load(plain).count()).isEqualTo(100);
    assertThat(planningJobs()).isZero();

    String symmetric = write("b.csv", "t\n" + "\"\n\"\n".repeat(100));
    assertThat(linewise("split-size=100").load(symmetric).count()).isEqualTo(100);
    assertThat(planningJobs()).isPositive();
  }

  @Test
  void anIndexSparesPlanning() throws TimeoutException {
    Dataset<Row> rows = numbers("index-dir=" + folder.resolve("indexes"));
    assertThat(rows.where("_line = _text").count()).isEqualTo(LINES);
    assertThat(planningJobs()).isOne();
    assertThat(rows.where("_record = _text").count()).isEqualTo(LINES);
    assertThat(planningJobs()).isOne();
  }

  @Test
  void gzipIsReadByManyTasksAndPassedOnceIfIndexed() throws IOException, TimeoutException {
    Path gzip = folder.resolve("n.txt.gz");
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(gzip))) {
      for (int n = 1; n <= LINES; n++) {
        out.write(
            (n + "," + Long.toHexString(new SplittableRandom(n).nextLong()) + " ".repeat(80) + "\n")
                .getBytes(UTF_8));
      }
    }
    Dataset<Row> rows =
        linewise("split-size=256k", "index-dir=" + folder.resolve("indexes")).load(gzip.toString());

    assertThat(tasks(rows)).isGreaterThan(2);
    assertThat(rows.where("_line = int(split(_text, ',')[0])").count()).isEqualTo(LINES);
    assertThat(planningJobs()).isOne();
  }

  @Test
  void theTopOfAFileIsReadWithoutPlanning() throws TimeoutException {
    Dataset<Row> rows = numbers().select("_line", "_record", "_text");
    assertThat(rows.limit(2).queryExecution().toString()).contains("PushedLimit: 2");
    assertThat(texts(rows.limit(2))).containsExactly("1|1|1", "2|2|2");
    assertThat(rows.limit(50_000).count()).isEqualTo(50_000);
    assertThat(texts(rows.where("_line = 90000"))).containsExactly("90000|90000|90000");
    assertThat(rows.where("_record <= 90000").count()).isEqualTo(90_000);
    assertThat(planningJobs()).isZero();
  }

  @Test
  void filtersOnPositionsPruneSplits() {
    assertPruned("_line between 200000 and 200001", 1, 200_000, 200_001);
    assertPruned("_record in (5, 299999)", 2, 5, 299_999);
    assertPruned("_line < 2 or _line > 299999", 2, 1, 300_000);
    assertPruned("_line = 150000 or _text = 3", 8, 3, 150_000);
    assertPruned("_line > 400000", 0);
  }

  @Test
  void smallFilesShareTasksInOrder() {
    List<String> names = IntStream.range(100, 300).mapToObj(Integer::toString).toList();
    names.forEach(name -> write("small/" + name + ".csv", "name\n" + name + "\n"));
    Dataset<Row> rows = linewise().load(folder.resolve("small").toString()).select("name");
    assertThat(tasks(rows)).isBetween(1, 2);
    assertThat(texts(rows)).isEqualTo(names);
  }

  @Test
  void aSmallTableIsBroadcast() {
    Dataset<Row> small = linewise().schema("id BIGINT").load(write("a.csv", "id\n7\n"));
    assertThat(spark.range(1L << 40).join(small, "id").queryExecution().executedPlan().toString())
        .contains("BroadcastHashJoin");
  }

  private void assertPruned(String filter, int tasks, Integer... lines) {
    Dataset<Row> rows = numbers().where(filter).selectExpr("int(_text)");
    assertThat(rows.collectAsList()).map(row -> row.getInt(0)).containsExactly(lines);
    // Spark gives a scan of nothing one empty partition.
    assertThat(tasks(rows)).as(filter).isBetween(tasks, Math.max(1, tasks));
  }

  private Dataset<Row> numbers(String... options) {
    return linewise(options)
        .option("split-size", "256k")
        .schema("_file STRING, _line BIGINT, _text BIGINT")
        .load(path);
  }

  private static int tasks(Dataset<Row> rows) {
    return rows.queryExecution().toRdd().getNumPartitions();
  }

  private int planningJobs() throws TimeoutException {
    spark.sparkContext().listenerBus().waitUntilEmpty();
    return planningStages.get();
  }
}
