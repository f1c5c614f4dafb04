package dev.linewise.benchmarks.contenders;

import dev.linewise.benchmarks.contenders.Contender.Program;
import dev.linewise.benchmarks.contenders.Contender.Query;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.SparkSession;

/** Whole files as Parquet or as gzip. */
public final class Conversions {
  private static final Output TRIPS = new Output.Parquet(Work.TRIPS.key(), Work.TRIPS.value());
  private static final Output POSTS = new Output.Parquet("City", "Score");

  private Conversions() {}

  public static Program linewiseOnTrips(boolean hasContract) {
    return hasContract
        ? CommandLine.cat(TRIPS, "--output=parquet", "--contract=" + Contracts.ofTrips())
        : CommandLine.cat(TRIPS, "--output=parquet");
  }

  public static Query duckDbOnTrips(boolean hasTypes) {
    return DuckDb.toParquet(Work.TRIPS, hasTypes ? Contracts::sqlTypeOf : null);
  }

  public static Program linewiseOnPosts() {
    return CommandLine.cat(POSTS, "--output=parquet", "--tag=row");
  }

  /** It infers the schema, as Linewise does. */
  public static Query sparkOnPosts() {
    return new Query(
        "Spark's own reader",
        POSTS,
        (input, output, stopwatch) -> {
          SparkSession spark = Spark.session();
          stopwatch.time(
              () -> {
                spark
                    .read()
                    .format("xml")
                    .option("rowTag", "row")
                    .option("attributePrefix", "a_")
                    .load(input.toString())
                    .withColumnRenamed("a_City", "City")
                    .withColumnRenamed("a_Score", "Score")
                    .write()
                    .mode("overwrite")
                    .option("compression", "zstd")
                    .parquet(Output.Parquet.FOLDER.toString());
                return spark;
              });
        });
  }

  public static Program linewiseGzip() {
    return CommandLine.cat(new Output.Gzipped(), "--compress=gzip");
  }

  public static Program pipedToGzip() {
    return new Program(
        "cat piped to gzip",
        new Output.Gzipped(),
        input -> {
          List<String> command = new ArrayList<>(List.of("sh", "-c", "\"$@\" | gzip", "sh"));
          command.addAll(CommandLine.command(List.of("cat"), input));
          return command;
        });
  }
}
