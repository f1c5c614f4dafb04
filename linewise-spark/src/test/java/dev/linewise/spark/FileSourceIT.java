package dev.linewise.spark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.zip.GZIPOutputStream;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.functions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The habits of Spark's file sources, under {@code format("linewise")}. */
class FileSourceIT extends SparkTestBase {
  @Test
  void foldersAreTypedColumns() {
    write("day=2027-01-31/n=1/a.jsonl", "{\"id\":1}\n");
    write("day=2027-02-01/n=__HIVE_DEFAULT_PARTITION__/a.jsonl", "{\"id\":2}\n");
    write("late/b.jsonl", "{\"id\":3}\n");

    Dataset<Row> given = linewise().schema("id INT").load(folder.toString());
    assertThat(given.schema().toDDL()).isEqualTo("id INT,day DATE,n INT");
    assertThat(texts(given)).containsExactly("1|2027-01-31|1", "2|2027-02-01|null", "3|null|null");
    assertThat(linewise().load(folder.toString()).columns()).endsWith("id", "day", "n");
    assertThat(linewise("recursiveFileLookup=true").load(folder.toString()).columns())
        .endsWith("id");
    assertThat(linewise("recursiveFileLookup=false").load(folder.toString()).count()).isEqualTo(2);
  }

  @Test
  void aSchemaMayNameAnyFolderOfThePath() {
    write("zip=00100/town=S%2FW/a.jsonl", "{\"id\":1}\n");
    String inner = folder + "/zip=00100";

    assertThat(texts(linewise().schema("Zip STRING, id INT").load(inner).where("zip = '00100'")))
        .containsExactly("00100|1|S/W");
    assertThat(texts(linewise().schema("id INT").load(inner))).containsExactly("1|S/W");
    assertThat(texts(linewise("basePath=" + folder).schema("id INT").load(inner)))
        .containsExactly("1|100|S/W");
  }

  @Test
  void aFieldWinsOverAFolderOfItsName() {
    write("csv/time=2027/a.csv", "time\n2027-01-31\n");
    write("json/time=2027/a.jsonl", "{\"time\":\"2027-01-31\"}\n");

    for (String name : List.of("/csv", "/json")) {
      Dataset<Row> rows = linewise().load(folder + name).where("time = '2027-01-31'");
      assertThat(texts(rows, "time")).containsExactly("2027-01-31");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"n = 2", "n % 2 = 0", "_file like '%/b.csv'", "_metadata.file_name rlike '^b'"})
  void filesThatCannotMatchAreNotOpened(String filter) {
    write("n=1/a.csv.gz", "no gzip");
    write("n=2/b.csv", "id\n7\n");
    Dataset<Row> rows = linewise().schema("id INT").load(folder.toString());

    assertThat(texts(rows.where(filter), "id", "n", "_line")).containsExactly("7|2|2");
    assertFails(rows, "a.csv.gz");
  }

  @Test
  void aCatalogsTablePrunesByFolder() {
    write("n=1/a.csv.gz", "no gzip");
    write("n=2/b.csv", "id\n7\n");
    spark.sql("CREATE TABLE parted (n INT, id INT) USING linewise LOCATION '" + folder + "'");

    assertThat(texts(spark.sql("SELECT id, n FROM parted WHERE n > 1"))).containsExactly("7|2");
  }

  @Test
  void filesAreDescribedAsSparkDescribesThem() {
    write("a b%20#/é c.txt", "a\n");
    String[] columns = {
      "_metadata", "_metadata.file_name", "input_file_name()", "input_file_block_length()"
    };
    Dataset<Row> own = spark.read().option("recursiveFileLookup", true).text(folder.toString());

    assertThat(texts(linewise().load(folder.toString()), columns)).isEqualTo(texts(own, columns));
  }

  @Test
  void optionsChooseFiles() throws IOException {
    Files.setLastModifiedTime(Path.of(write("a.txt", "old\n")), FileTime.fromMillis(1_000_000));
    write("sub/b.txt", "new\n");
    write("c.log", "log\n");

    assertThat(lines("pathGlobFilter=*.txt")).containsExactly("old", "new");
    assertThat(lines("modifiedAfter=2000-01-01T00:00:00")).containsExactly("log", "new");
    assertThat(lines("modifiedBefore=2000-01-01T00:00:00")).containsExactly("old");
  }

  @Test
  void anEmptyFolderHasNoRowsUnderASchema() {
    write("_SUCCESS", "");

    assertThat(linewise().schema("id INT").load(folder.toString()).count()).isZero();
    assertThatThrownBy(() -> linewise().load(folder.toString()))
        .hasMessageContaining("give a schema");
    assertFails(linewise().schema("id INT").load(folder + "/absent"), "no such file");
  }

  @Test
  void damagedFilesCanBeIgnoredButBadRecordsCannot() throws IOException {
    write("a.csv", "id\n1\n");
    write("b.csv.gz", "no gzip");
    Path cut = folder.resolve("c.csv.gz");
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(cut))) {
      out.write(("id\n" + "2\n".repeat(2_000_000)).getBytes(UTF_8));
    }
    Files.write(cut, Arrays.copyOf(Files.readAllBytes(cut), (int) Files.size(cut) - 20));

    Dataset<Row> rows = linewise("ignoreCorruptFiles=true").load(folder.toString());
    assertThat(texts(rows.where("id = 1"), "_line")).containsExactly("2");
    write("d.csv", "id,t\n1,a\n2\n");
    assertFails(rows.where("id = 1"), "d.csv:3: ");
  }

  @ParameterizedTest
  @ValueSource(strings = {"linewise", "linewise-text"})
  void aDamagedArchiveCanBeIgnored(String format) {
    write("a.txt", "a\n");
    write("b.zip", "no zip");
    write("c.tgz", "no tar");
    assertThat(texts(reader(format, "ignoreCorruptFiles=true").load(folder.toString()), "_text"))
        .containsExactly("a");
    assertThatThrownBy(() -> reader(format, "ignoreMissingFiles=true").load(folder.toString()))
        .hasMessageContaining("b.zip: the file is truncated, damaged or no zip archive");
  }

  @ParameterizedTest
  @ValueSource(strings = {"linewise", "linewise-json"})
  void timestampsAreInTheZoneOfTheReadersSession(String format) {
    write("hour=1970-01-01 10%3A00%3A00/a.jsonl", "{\"at\":\"1970-01-01T11:00:00\"}\n");
    SparkSession tokyo = spark.newSession();
    tokyo.conf().set("spark.sql.session.timeZone", "Asia/Tokyo");
    Dataset<Row> rows = tokyo.read().format(format).schema("at TIMESTAMP").load(folder.toString());
    assertThat(texts(rows, "unix_seconds(hour)", "unix_seconds(at)")).containsExactly("3600|7200");
  }

  @Test
  void scansThatKeepTheSameFileOfOtherFoldersHaveTheirOwnRowNumbers() {
    write("a/a.txt", "a\nb\n");
    write("b/b.txt", "c\n");
    Function<String, Dataset<Row>> lastFile =
        path ->
            linewise()
                .schema("_file STRING, _row BIGINT")
                .load(path)
                .where("_file like '%b.txt'")
                .select("_row")
                .repartition(2, functions.col("_row"));
    assertThat(texts(lastFile.apply(folder.toString()).union(lastFile.apply(folder + "/b"))))
        .containsExactlyInAnyOrder("3", "1");
  }

  @Test
  void aFileThatVanishesCanBeIgnored() throws IOException {
    write("a.txt", "a\n");
    Path gone = Path.of(write("b.txt", "b\n"));
    Dataset<Row> lenient =
        linewise("ignoreMissingFiles=true").load(folder.toString()).select("_text");
    Dataset<Row> strict = linewise().load(folder.toString());
    assertThat(lenient.queryExecution().toRdd().getNumPartitions()).isOne();
    assertThat(strict.queryExecution().toRdd().getNumPartitions()).isOne();
    Files.delete(gone);

    assertThat(texts(lenient)).containsExactly("a");
    assertFails(strict, "b.txt: ");
  }

  @Test
  void aFileWithNoneOfTheSchemasFieldsIsAnError() {
    write("a.csv", "id,city\n1,Oslo\n");
    write("README", "Sales, by city\n");
    Dataset<Row> rows = linewise().schema("id INT, _text STRING").load(folder.toString());

    assertFails(rows, "README: there is no field 'id'");
    assertThatThrownBy(rows::count).hasMessageContaining("README: there is no field 'id'");
    assertThat(linewise().load(folder.toString()).count()).isEqualTo(2);
  }

  @Test
  void bytesReadAreInTheTasksMetrics() throws Exception {
    Dataset<Row> rows = linewise().load(write("a.txt", "123456789\n".repeat(100_000)));
    AtomicLong bytes = new AtomicLong();
    SparkListener listener =
        new SparkListener() {
          @Override
          public void onTaskEnd(SparkListenerTaskEnd end) {
            bytes.addAndGet(end.taskMetrics().inputMetrics().bytesRead());
          }
        };
    spark.sparkContext().listenerBus().waitUntilEmpty();
    spark.sparkContext().addSparkListener(listener);
    assertThat(rows.count()).isEqualTo(100_000);
    spark.sparkContext().listenerBus().waitUntilEmpty();
    spark.sparkContext().removeSparkListener(listener);

    assertThat(bytes.get()).isBetween(1_000_000L, 1_100_000L);
  }

  private List<String> lines(String option) {
    return texts(linewise(option).load(folder.toString()), "_text");
  }
}
