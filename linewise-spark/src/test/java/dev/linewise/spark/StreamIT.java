package dev.linewise.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.linewise.spark.internal.bridge.Scala;
import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.tools.ToolProvider;
import org.apache.commons.io.file.PathUtils;
import org.apache.spark.api.java.function.VoidFunction2;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.streaming.DataStreamReader;
import org.apache.spark.sql.streaming.DataStreamWriter;
import org.apache.spark.sql.streaming.StreamingQuery;
import org.apache.spark.sql.streaming.Trigger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StreamIT extends SparkTestBase {
  private static final String COLUMNS = "id INT, note STRING";

  /** The rows that each batch gave, every time that it ran. */
  private final List<List<String>> batches = new CopyOnWriteArrayList<>();

  private int arrivals;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      linewise      | a.csv   | id,note~1,"x~y"~2,z~                             | format=csv  | 2:1, 4:2
      linewise-csv  | a.csv   | id,note~1,"x~y"~2,z~                             | header=true | 2:1, 4:2
      linewise-json | a.json  | {"id":1}~~{"id":2}                               | mode=FAILFAST | 1:1, 3:2
      linewise-xml  | a.xml   | <a>~<r><id>1</id></r>~<r><id>2</id></r></a>      | rowTag=r    | 2:1, 3:2
      """)
  void eachNameStreamsWithPositionsAndFolders(
      String format, String name, String content, String option, String rows) throws Exception {
    arrive("day=7/" + name, content.replace('~', '\n'));
    run(
        stream(format, option, "split-size=8")
            .schema(COLUMNS)
            .load(in())
            .selectExpr(
                "concat(_line, ':', id)",
                "day",
                "_metadata.file_name",
                "_file like '%/day=7/a.%'"));
    assertThat(batches)
        .containsExactly(
            Arrays.stream(rows.split(", ")).map(row -> row + "|7|" + name + "|true").toList());
  }

  @Test
  void textNeedsNoSchemaAndAContractServesAsOneBeforeAnyFileHasCome() throws Exception {
    Files.createDirectories(Path.of(in()));
    Dataset<Row> typed =
        stream(
                "linewise",
                "contract={\"fields\":[{\"name\":\"id\",\"type\":\"integer\"}]}",
                "on-error=keep")
            .load(in())
            .selectExpr("_line", "id + 1", "_error is null");
    arrive("a.csv", "id\n1\nx\n");
    run(typed);
    assertThat(batches).containsExactly(List.of("2|2|true", "3|null|false"));
    PathUtils.deleteDirectory(folder.resolve("checkpoint"));
    run(stream("linewise-text").load(in()));
    assertThat(batches).endsWith(List.of("1", "id", "x"));
  }

  @Test
  void aBatchThatDidNotEndIsReadAgainAndNoFileTwice() throws Exception {
    Dataset<Row> rows = ids("maxFilesPerTrigger=2");
    for (int id = 1; id <= 3; id++) {
      arrive(id + ".csv", id + ",x\n");
    }
    assertThatThrownBy(() -> run(rows, 1)).hasMessageContaining("killed");
    arrive("0.csv", "4,x\n");
    run(rows);
    assertThat(batches)
        .containsExactly(List.of("1", "2"), List.of("3"), List.of("3"), List.of("4"));

    // This is what is left of a query that dies before Spark has noted a batch.
    for (String log : List.of("offsets", "commits")) {
      Files.delete(folder.resolve("checkpoint/" + log + "/2"));
      Files.deleteIfExists(folder.resolve("checkpoint/" + log + "/.2.crc"));
    }
    arrive("5.csv", "5,x\n");
    batches.clear();
    run(rows);
    assertThat(batches).containsExactly(List.of("4"), List.of("5"));
  }

  @Test
  void aRunningQueryTakesWhatArrivesAndFeedsAFileSinkAndAnAggregate() throws Exception {
    Dataset<Row> rows =
        stream("linewise-csv")
            .schema(COLUMNS)
            .load(arrive("a.csv", "1,x\n").replace("a.csv", ""))
            .select("id", "_line");
    StreamingQuery files = writer(rows.union(rows).where("id > 0")).start(folder + "/out");
    StreamingQuery sum =
        rows.selectExpr("sum(_line)")
            .writeStream()
            .format("memory")
            .queryName("lines")
            .outputMode("complete")
            .start();
    try {
      files.processAllAvailable();
      Files.move(Path.of(write("b.csv", "2,x\n3,x\n")), Path.of(in(), "b.csv"));
      files.processAllAvailable();
      sum.processAllAvailable();
    } finally {
      files.stop();
      sum.stop();
    }
    assertThat(texts(spark.read().parquet(folder + "/out")))
        .containsExactlyInAnyOrder("1|1", "1|1", "2|1", "2|1", "3|2", "3|2");
    assertThat(texts(spark.table("lines"))).containsExactly("4");
  }

  @Test
  void batchesFollowTheirLimitsAndTheirOrder() throws Exception {
    Dataset<Row> rows = ids("maxBytesPerTrigger=9", "latestFirst=true");
    arrive("a.csv", "1,x\n");
    arrive("b.csv", "2,x\n");
    arrive("c.csv", "3,long and longer\n");
    arrive("d.csv", "");
    run(rows);
    arrive("d.csv", "4,x\n");
    run(rows);
    assertThat(batches).containsExactly(List.of("3"), List.of("1", "2"), List.of("4"));
  }

  @Test
  void anOldFileIsLeftOutOnlyUnderMaxFileAge() throws Exception {
    arrive("a.csv", "1,x\n");
    run(ids());
    Files.setLastModifiedTime(Path.of(arrive("b.csv", "2,x\n")), FileTime.fromMillis(1000));
    arrive("c.csv", "3,x\n");
    run(ids("maxFileAge=1d"));
    Files.setLastModifiedTime(Path.of(arrive("d.csv", "4,x\n")), FileTime.fromMillis(1000));
    run(ids("maxFileAge=1d"));
    assertThat(batches).containsExactly(List.of("1"), List.of("2", "3"));
  }

  @Test
  void aFileThatChangesIsAnErrorWhoseAdviceWorks() throws Exception {
    arrive("a.csv", "1,x\n");
    run(ids());
    arrive("a.csv", "1,x\n2,x\n");
    arrive("b.csv", "3,x\n");
    assertThatThrownBy(() -> run(ids()))
        .hasMessageContaining("a.csv: the file has changed")
        .hasMessageContaining("ignoreChanges");
    run(ids("ignoreChanges=true"));
    assertThat(batches).containsExactly(List.of("1"), List.of("3"));
  }

  @Test
  void sparksOwnCheckpointIsRefusedAndTheWayToMoveOverWorks() throws Exception {
    String first = arrive("a.csv", "1,x\n");
    run(stream("csv").schema(COLUMNS).load(in()).select("id"));
    arrive("b.csv", "2,x\n");
    assertThatThrownBy(() -> run(ids()))
        .hasMessageContaining("new checkpointLocation")
        .hasMessageContaining("modifiedAfter");
    PathUtils.deleteDirectory(folder.resolve("checkpoint"));
    run(
        ids(
            "timeZone=UTC",
            "modifiedAfter="
                + Files.getLastModifiedTime(Path.of(first)).toString().replace("Z", "")));
    assertThat(batches).containsExactly(List.of("1"), List.of("2"));
  }

  @Test
  void whatAStreamCannotDoIsRefusedByName() {
    arrive("a.csv", "1,x\n");
    assertThatThrownBy(() -> run(ids("cleanSource=delete")))
        .hasMessageContaining("leave out cleanSource");
    assertThatThrownBy(() -> run(stream("linewise-csv").load(in())))
        .hasMessageContaining("give it a schema");
    assertThatThrownBy(() -> run(stream("linewise-csv").schema(COLUMNS).load(in()).select("_row")))
        .hasMessageContaining("no _row");
    assertThat(batches).isEmpty();
  }

  @Test
  void theManualsLoadFillsALake() throws Exception {
    Path home = Path.of(System.getProperty("linewise.home"));
    String load =
        Files.readString(home.resolve("docs/spark.md"))
            .split("## Stream a lake")[1]
            .split("```java\n")[1]
            .split("```")[0];
    String source =
        write(
            "Load.java",
            "import org.apache.spark.sql.*; import org.apache.spark.sql.streaming.*;"
                + " public class Load { public static void run(SparkSession spark) throws Exception {"
                + load.replace("\"examples/", "\"" + home + "/examples/")
                    .replace("\"lake/", "\"" + folder + "/")
                + "}}");
    assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, "-proc:none", source))
        .isZero();
    try (URLClassLoader loader = new URLClassLoader(new URL[] {folder.toUri().toURL()})) {
      for (int run = 0; run < 2; run++) {
        loader.loadClass("Load").getMethod("run", SparkSession.class).invoke(null, spark);
      }
    }

    assertThat(texts(spark.read().parquet(folder + "/sales").orderBy("id"), "day", "_line", "id"))
        .containsExactly("2027-01-30|2|1", "2027-01-30|4|3", "2027-01-31|2|4", "2027-01-31|5|6");
    assertThat(
            texts(
                spark.read().parquet(folder + "/quarantine").orderBy("day"),
                "_line",
                "_corrupt_record"))
        .containsExactly("3|2,Oslo,n/a", "4|5,Paris");
  }

  private String in() {
    return folder + "/in";
  }

  /** Each file is a minute newer than the one before. */
  private String arrive(String name, String content) {
    String path = write("in/" + name, content);
    assertThat(new File(path).setLastModified(1_700_000_000_000L + 60_000L * arrivals++)).isTrue();
    return path;
  }

  private Dataset<Row> ids(String... options) {
    folder.resolve("in").toFile().mkdir();
    return stream("linewise-csv", options).schema(COLUMNS).load(in()).select("id");
  }

  private static DataStreamReader stream(String format, String... options) {
    DataStreamReader reader = spark.readStream().format(format);
    for (String option : options) {
      reader = reader.option(option.split("=", 2)[0], option.split("=", 2)[1]);
    }
    return reader;
  }

  private void run(Dataset<Row> rows) throws Exception {
    run(rows, -1);
  }

  /** Reads all that is there, but dies in one batch before that is committed. */
  private void run(Dataset<Row> rows, long fatalBatch) throws Exception {
    VoidFunction2<Dataset<Row>, Long> sink =
        (batch, number) -> {
          batches.add(texts(batch).stream().sorted().toList());
          if (number == fatalBatch) {
            throw new IllegalStateException("killed");
          }
        };
    writer(rows).foreachBatch(sink).trigger(Trigger.AvailableNow()).start().awaitTermination();
  }

  /** The method returns another type in each version of Spark. */
  private DataStreamWriter<Row> writer(Dataset<Row> rows) {
    DataStreamWriter<Row> writer = rows.writeStream();
    Scala.call(writer, "option", "checkpointLocation", folder + "/checkpoint");
    return writer;
  }
}
