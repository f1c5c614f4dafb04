package dev.linewise.benchmarks;

import dev.linewise.benchmarks.Case.Access;
import dev.linewise.benchmarks.contenders.CommandLine;
import dev.linewise.benchmarks.contenders.Decompression;
import dev.linewise.benchmarks.contenders.Spark;
import dev.linewise.benchmarks.contenders.UnixTools;
import dev.linewise.benchmarks.data.Compressed;
import dev.linewise.benchmarks.data.Dataset;
import dev.linewise.benchmarks.data.Shape;
import java.util.List;

/** What the restart points of an ordinary gzip file cost and gain. */
final class GzipCases {
  private static final Dataset EVENTS = new Compressed(Shape.NESTED, Compressed.Codec.GZIP);

  private GzipCases() {}

  static List<Case> all() {
    return List.of(
        new Case(
            "gzip/index",
            "indexing events in gzip",
            EVENTS,
            CommandLine.freshIndex(),
            Decompression.onlyForLines()),
        new Case(
                "gzip/seek",
                "ten lines near the end of indexed gzip",
                EVENTS,
                CommandLine.seek(),
                UnixTools.GZIP_AND_SED)
            .through(Access.INDEXED),
        new Case(
                "gzip/parquet",
                "indexed gzip to Parquet, on Spark",
                EVENTS,
                Spark.eventsToParquet("linewise"),
                Spark.eventsToParquet("json"))
            .through(Access.INDEXED),
        new Case(
            "gzip/parquet-unindexed",
            "gzip to Parquet, on Spark",
            EVENTS,
            Spark.eventsToParquet("linewise"),
            Spark.eventsToParquet("json")));
  }
}
