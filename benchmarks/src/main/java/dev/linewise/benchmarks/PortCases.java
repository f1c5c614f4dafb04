package dev.linewise.benchmarks;

import dev.linewise.benchmarks.contenders.Contender;
import dev.linewise.benchmarks.contenders.Spark;
import dev.linewise.benchmarks.contenders.SparkJobs;
import dev.linewise.benchmarks.contenders.Work;
import dev.linewise.benchmarks.data.Dataset;
import dev.linewise.benchmarks.data.JsonArray;
import dev.linewise.benchmarks.data.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Spark jobs, before and after the name of their format is changed. */
final class PortCases {
  private PortCases() {}

  static List<Case> all() {
    List<Case> everyFormat =
        List.of(
            ported(
                "explode",
                "the items of JSON orders",
                Shape.ORDERS,
                "json",
                format -> SparkJobs.explode(format, false)),
            ported("flat", "by city, flat JSON Lines", Shape.FLAT, "json", SparkJobs::flat),
            ported("nested", "by city, nested JSON Lines", Shape.NESTED, "json", SparkJobs::nested),
            ported(
                "csv",
                "by city, CSV of 15 columns",
                Shape.TRIPS,
                "csv",
                format -> SparkJobs.byCity(format, Work.TRIPS)),
            ported(
                    "xml",
                    "by city, XML",
                    Shape.XML,
                    "xml",
                    format -> SparkJobs.byCity(format, Work.XML))
                .at(Scale.QUARTER),
            ported(
                "text", "by city, a pattern in log lines", Shape.LOG, "text", SparkJobs::logLines));
    List<Case> cases = new ArrayList<>(everyFormat);
    everyFormat.forEach(warm -> cases.add(cold(warm)));
    cases.addAll(
        List.of(
            ported(
                    "array",
                    "the same orders as one JSON array",
                    new JsonArray(Shape.ORDERS),
                    "json",
                    format -> SparkJobs.explode(format, true))
                .at(Scale.QUARTER),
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
                Spark.own(Work.INTEGERS))));
    return cases;
  }

  private static Case ported(
      String name, String title, Dataset dataset, String format, Function<String, Contender> job) {
    return new Case(
        "port/" + name, title, dataset, job.apply("linewise-" + format), job.apply(format));
  }

  /** The same job as the first query of a session. */
  private static Case cold(Case warm) {
    return new Case(
        warm.name().replace("port/", "cold/"),
        warm.title() + ", first query",
        warm.dataset(),
        warm.ours(),
        warm.peer(),
        warm.scale(),
        Case.Access.COLD);
  }
}
