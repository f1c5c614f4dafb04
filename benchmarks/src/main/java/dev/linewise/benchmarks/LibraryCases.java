package dev.linewise.benchmarks;

import static dev.linewise.benchmarks.Catalog.everyShape;
import static dev.linewise.benchmarks.Catalog.fastestPeer;
import static dev.linewise.benchmarks.contenders.CommandLine.stats;

import dev.linewise.benchmarks.contenders.Contender;
import dev.linewise.benchmarks.contenders.HadoopReaders;
import dev.linewise.benchmarks.contenders.JavaApi;
import dev.linewise.benchmarks.contenders.JavaParsers;
import dev.linewise.benchmarks.contenders.Spark;
import dev.linewise.benchmarks.contenders.StockJobs;
import dev.linewise.benchmarks.contenders.Work;
import dev.linewise.benchmarks.data.Dataset;
import dev.linewise.benchmarks.data.Shape;
import dev.linewise.benchmarks.data.SmallFiles;
import java.util.List;

/** Reading through the Java API, Hadoop and Spark. */
final class LibraryCases {
  private LibraryCases() {}

  static List<Case> lineReaders() {
    return List.of(
        lineReader("integers", "short lines", Shape.INTEGERS),
        lineReader("log", "log lines", Shape.LOG),
        lineReader("crlf", "CRLF", Shape.CRLF),
        lineReader("long-lines", "very long lines", Shape.LONG_LINES),
        lineReader("small-files", "20,000 files", new SmallFiles(Shape.TSV)).at(Scale.EIGHTH));
  }

  private static Case lineReader(String name, String title, Dataset dataset) {
    return new Case(
        "linenum/" + name,
        "reading on one thread, " + title,
        dataset,
        HadoopReaders.numberedLines(),
        HadoopReaders.stockLines());
  }

  static List<Case> inOrder() {
    return List.of(
        Catalog.of(
            "reader", Work.CSV, JavaApi.inOrder(Work.CSV, false), JavaParsers.fastCsv(Work.CSV)),
        Catalog.of(
            "reader",
            Work.TRIPS,
            JavaApi.inOrder(Work.TRIPS, false),
            JavaParsers.fastCsv(Work.TRIPS)),
        Catalog.of(
            "reader", Work.FLAT, JavaApi.inOrder(Work.FLAT, false), JavaParsers.jacksonTokens()),
        Catalog.of(
            "iterator", Work.CSV, JavaApi.inOrder(Work.CSV, true), JavaParsers.fastCsv(Work.CSV)),
        Catalog.of(
            "iterator",
            Work.TRIPS,
            JavaApi.inOrder(Work.TRIPS, true),
            JavaParsers.fastCsv(Work.TRIPS)),
        Catalog.of(
            "iterator",
            Work.FLAT,
            JavaApi.inOrder(Work.FLAT, true),
            JavaParsers.jacksonTrees(Work.FLAT)),
        Catalog.of(
            "iterator",
            Work.NESTED,
            JavaApi.inOrder(Work.NESTED, true),
            JavaParsers.jacksonTrees(Work.NESTED)));
  }

  static List<Case> engines() {
    List<Case> cases = everyShape("api", JavaApi::stats, Catalog::fastestPeer);
    cases.addAll(
        everyShape(
            "multi",
            HadoopReaders::multiFields,
            work -> StockJobs.suit(work) ? HadoopReaders.stockFields(work) : fastestPeer(work)));
    for (Work work : Work.EVERYWHERE) {
      Contender job = stats(work, "--engine=mapreduce");
      cases.add(
          work.equals(Work.INTEGERS)
              ? Catalog.of("mapreduce", work, job, StockJobs.oneMapper()).at(Scale.SLOW_PEER)
              : Catalog.of(
                  "mapreduce",
                  work,
                  job,
                  StockJobs.suit(work) ? StockJobs.byKey(work) : fastestPeer(work)));
    }
    cases.addAll(everyShape("spark", Spark::linewise, Spark::own));
    return cases;
  }
}
