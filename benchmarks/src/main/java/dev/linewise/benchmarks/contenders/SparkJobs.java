package dev.linewise.benchmarks.contenders;

import static org.apache.spark.sql.functions.col;

import dev.linewise.benchmarks.contenders.Contender.Query;
import java.util.List;
import java.util.function.BiFunction;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** Jobs as they are written for Spark's own readers. Each takes the name of the format to use. */
public final class SparkJobs {
  private static final String ORDER =
      "id BIGINT, city STRING, note STRING,"
          + " items ARRAY<STRUCT<sku: STRING, name: STRING, quantity: INT, amount: DOUBLE>>";
  private static final String FLAT =
      "id BIGINT, time TIMESTAMP, city STRING, amount DOUBLE, paid BOOLEAN, note STRING";

  private SparkJobs() {}

  /** The takings of each city, from the items of its orders. */
  public static Query explode(String format, boolean multiLine) {
    return job(
        format,
        (reader, path) -> {
          Dataset<Row> orders = reader.option("multiLine", multiLine).schema(ORDER).load(path);
          return Spark.totals(
              orders.selectExpr("city", "explode(items) AS item"),
              col("city"),
              col("item.amount").multiply(col("item.quantity")));
        });
  }

  public static Query flat(String format) {
    return job(format, (reader, path) -> byCity(reader.schema(FLAT).load(path)));
  }

  public static Query nested(String format) {
    return job(
        format,
        (reader, path) ->
            Spark.totals(
                reader.schema(Spark.EVENT_SCHEMA).load(path),
                col("actor.city"),
                col("total.amount")));
  }

  /** Reads a table or XML. */
  public static Query byCity(String format, Work work) {
    return job(format, (reader, path) -> byCity(Spark.configured(reader, work).load(path)));
  }

  public static Query logLines(String format) {
    return job(format, (reader, path) -> Spark.logTotals(reader.load(path)));
  }

  /** The answer is read back from the Parquet files, off the clock. */
  public static Query inferToParquet(String format) {
    return new Query(
        label(format),
        Output.GROUPS,
        (input, output, stopwatch) -> {
          SparkSession spark = Spark.session();
          DataFrameReader reader =
              spark.read().format(format).option("header", true).option("inferSchema", true);
          stopwatch.time(
              () -> {
                reader.load(input.toString()).write().mode("overwrite").parquet("sales");
                return spark;
              });
          Totals totals = new Totals();
          for (Row row : byCity(spark.read().parquet("sales"))) {
            totals.of(row.getString(0)).add(row.getLong(1), row.getDouble(2));
          }
          totals.write(output);
        });
  }

  /** What a user writes first: no schema, and a cast. */
  public static Query oddEvenByCast() {
    return Spark.query(
        "linewise source",
        Work.INTEGERS,
        (spark, path) ->
            Spark.totals(
                spark.read().format("linewise").load(path),
                col("_line").mod(2),
                col("_text").cast("long")));
  }

  private static Query job(String format, BiFunction<DataFrameReader, String, List<Row>> groups) {
    return Spark.query(
        label(format), Work.FLAT, (spark, path) -> groups.apply(spark.read().format(format), path));
  }

  private static List<Row> byCity(Dataset<Row> rows) {
    return Spark.totals(rows, col("city"), col("amount"));
  }

  private static String label(String format) {
    return format.startsWith("linewise") ? format : "Spark's own reader";
  }
}
