package dev.linewise.benchmarks.contenders;

import static java.util.stream.Collectors.joining;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.count;
import static org.apache.spark.sql.functions.regexp_extract;
import static org.apache.spark.sql.functions.sum;

import dev.linewise.benchmarks.contenders.Contender.Query;
import dev.linewise.benchmarks.data.Shape;
import java.util.Iterator;
import java.util.List;
import java.util.function.BiFunction;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import scala.Tuple2;

/** Spark on all cores, with our source or its own. Both get the schema, so neither infers one. */
public final class Spark {
  /** Every member of {@link Shape#NESTED} but its scores, whose keys are data. */
  static final String EVENT_SCHEMA =
      """
      id STRING, time STRING, actor STRUCT<id: BIGINT, login: STRING, city: STRING, url: STRING>,
      public BOOLEAN, total STRUCT<amount: DOUBLE, currency: STRING>,
      payload STRUCT<ref: STRING, action: STRING, number: BIGINT, body: STRING, comment: STRING,
        commits: ARRAY<STRUCT<sha: STRING, message: STRING, distinct: BOOLEAN>>,
        assignee: STRUCT<id: BIGINT, admin: BOOLEAN>, labels: ARRAY<STRING>, place: ARRAY<DOUBLE>>
      """;

  private Spark() {}

  /** Writes events to Parquet. The answer is read back from there, off the clock. */
  public static Query eventsToParquet(String format) {
    return new Query(
        format.equals("linewise") ? "linewise source" : "Spark's own reader",
        Output.GROUPS,
        (input, output, stopwatch) -> {
          SparkSession spark = session();
          stopwatch.time(
              () -> {
                spark
                    .read()
                    .format(format)
                    .schema(EVENT_SCHEMA)
                    .load(input.toString())
                    .write()
                    .mode("overwrite")
                    .parquet("events");
                return spark;
              });
          Totals totals = new Totals();
          for (Row row : totals(Work.NESTED, spark.read().parquet("events"))) {
            totals.of(row.getString(0)).add(row.getLong(1), row.getDouble(2));
          }
          totals.write(output);
        });
  }

  public static Query linewise(Work work) {
    return query(
        "linewise source",
        work,
        (spark, path) -> {
          DataFrameReader reader = spark.read().format("linewise").options(work.options());
          if (work.isOddEven()) {
            return totals(
                reader.schema("_text " + work.valueType()).load(path),
                col("_line").mod(2),
                col("_text"));
          }
          return totals(
              work, reader.schema(schema(work, List.of(work.key(), work.value()))).load(path));
        });
  }

  public static Query own(Work work) {
    if (work.isOddEven()) {
      return query("Spark's zipWithIndex", work, (spark, path) -> zipWithIndex(spark, path, work));
    }
    return query(
        "Spark's own reader",
        work,
        (spark, path) -> {
          if (work.shape() == Shape.LOG) {
            return logTotals(spark.read().text(path));
          }
          String format =
              switch (work.shape()) {
                case XML -> "xml";
                case JSONL -> "json";
                default -> "csv";
              };
          return totals(work, configured(spark.read().format(format), work).load(path));
        });
  }

  /** Gives a reader the schema, and the options that Spark's own needs. */
  static DataFrameReader configured(DataFrameReader reader, Work work) {
    reader.schema(schema(work, work.columns()));
    return switch (work.shape()) {
      case XML -> reader.option("rowTag", "order");
      case JSONL -> reader;
      default ->
          reader
              .option("header", work.hasHeader())
              .option("sep", work.delimiter())
              .option("escape", "\"")
              .option("multiLine", work.shape() == Shape.CSV);
    };
  }

  static List<Row> logTotals(Dataset<Row> lines) {
    return totals(lines, logField(1), logField(2).cast("double"));
  }

  private static Column logField(int group) {
    return regexp_extract(col("value"), Work.LOG_PATTERN, group);
  }

  private static String schema(Work work, List<String> columns) {
    return columns.stream()
        .map(name -> name + " " + (name.equals(work.value()) ? work.valueType() : "STRING"))
        .collect(joining(", "));
  }

  private static List<Row> totals(Work work, Dataset<Row> rows) {
    return totals(rows, col(work.key()), col(work.value()));
  }

  static List<Row> totals(Dataset<Row> rows, Column key, Column value) {
    return rows.select(key.as("k"), value.as("v"))
        .groupBy("k")
        .agg(count("v"), sum("v"))
        .collectAsList();
  }

  private static List<Row> zipWithIndex(SparkSession spark, String path, Work work) {
    boolean integers = work.shape() == Shape.INTEGERS;
    return JavaSparkContext.fromSparkContext(spark.sparkContext())
        .textFile(path)
        .zipWithIndex()
        .mapPartitions(lines -> sumPartition(lines, integers))
        .collect();
  }

  /** Sums in place, since a pair per line would cost a shuffle. */
  private static Iterator<Row> sumPartition(
      Iterator<Tuple2<String, Long>> lines, boolean integers) {
    long[] counts = new long[2];
    double[] sums = new double[2];
    while (lines.hasNext()) {
      Tuple2<String, Long> line = lines.next();
      int parity = (int) ((line._2() + 1) & 1);
      counts[parity]++;
      sums[parity] += integers ? (double) Long.parseLong(line._1()) : Double.parseDouble(line._1());
    }
    return List.of(
            RowFactory.create(0L, counts[0], sums[0]), RowFactory.create(1L, counts[1], sums[1]))
        .iterator();
  }

  static Query query(String label, Work work, BiFunction<SparkSession, String, List<Row>> groups) {
    return new Query(
        label,
        Output.GROUPS,
        (input, output, stopwatch) -> {
          SparkSession spark = session();
          Totals totals = new Totals();
          for (Row row : stopwatch.time(() -> groups.apply(spark, input.toString()))) {
            String key = work.isOddEven() ? Totals.parity(row.getLong(0)) : row.getString(0);
            totals.of(key).add(row.getLong(1), ((Number) row.get(2)).doubleValue());
          }
          totals.write(output);
        });
  }

  /** The warm-up starts the session, and the timed run finds it running. */
  static SparkSession session() {
    return SparkSession.builder()
        .master("local[*]")
        .config("spark.ui.enabled", false)
        .config("spark.driver.host", "127.0.0.1")
        .config("spark.log.level", "ERROR")
        .config("spark.sql.shuffle.partitions", Runtime.getRuntime().availableProcessors())
        .config("spark.hadoop.io.file.buffer.size", HadoopSettings.READ_BUFFER)
        .getOrCreate();
  }
}
