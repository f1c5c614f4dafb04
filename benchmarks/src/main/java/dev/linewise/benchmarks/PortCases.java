package dev.linewise.benchmarks;

import dev.linewise.benchmarks.contenders.Contender;
import dev.linewise.benchmarks.contenders.Spark;
import dev.linewise.benchmarks.contenders.SparkJobs;
import dev.linewise.benchmarks.contenders.Work;
import dev.linewise.benchmarks.data.Dataset;
import dev.linewise.benchmarks.data.JsonArray;
import dev.linewise.benchmarks.data.Shape;
import java.util.List;
import java.util.function.Function;

/** Spark jobs, before and after the name of their format is changed. */
final class PortCases {
  private PortCases() {}

  static List<Case> all() {
    return List.of(
        ported(
            "explode",
            "the items of JSON orders",
            Shape.ORDERS,
            "json",
            format -> SparkJobs.explode(format, false)),
        ported(
                "array",
                "the same orders as one JSON array",
                new JsonArray(Shape.ORDERS),
                "json",
                format -> SparkJobs.explode(format, true))
            .at(Scale.QUARTER),
        ported("flat", "by city, flat JSON Lines", Shape.FLAT, "json", SparkJobs::flat),
        ported(
                "infer",
                "CSV with inferSchema, to Parquet",
                Shape.SALES,
                "csv",
                SparkJobs::inferToParquet)
            .at(Scale.QUARTER),
        new Case(
            "port/cast",
            "odd/even, no schema and a cast",
            Shape.INTEGERS,
            SparkJobs.oddEvenByCast(),
            Spark.own(Work.INTEGERS)));
  }

  private static Case ported(
      String name, String title, Dataset dataset, String format, Function<String, Contender> job) {
    return new Case(
        "port/" + name, title, dataset, job.apply("linewise-" + format), job.apply(format));
  }
}
