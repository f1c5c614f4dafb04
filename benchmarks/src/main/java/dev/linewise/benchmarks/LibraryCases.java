package dev.linewise.benchmarks;

import static dev.linewise.benchmarks.WorkCases.caseOf;
import static dev.linewise.benchmarks.WorkCases.everyShape;
import static dev.linewise.benchmarks.WorkCases.fastestPeer;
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
  private static final String READER = "reader";
  private static final String ITERATOR = "iterator";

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
        inOrder(READER, Work.CSV, JavaParsers.fastCsv(Work.CSV)),
        inOrder(READER, Work.TRIPS, JavaParsers.fastCsv(Work.TRIPS)),
        inOrder(READER, Work.FLAT, JavaParsers.jacksonTokens()),
        inOrder(ITERATOR, Work.CSV, JavaParsers.fastCsv(Work.CSV)),
        inOrder(ITERATOR, Work.TRIPS, JavaParsers.fastCsv(Work.TRIPS)),
        inOrder(ITERATOR, Work.FLAT, JavaParsers.jacksonTrees(Work.FLAT)),
        inOrder(ITERATOR, Work.NESTED, JavaParsers.jacksonTrees(Work.NESTED)));
  }

  private static Case inOrder(String group, Work work, Contender peer) {
    return caseOf(group, work, JavaApi.inOrder(work, group.equals(ITERATOR)), peer);
  }

  static List<Case> engines() {
    List<Case> cases = everyShape("api", JavaApi::stats, WorkCases::fastestPeer);
    cases.addAll(
        everyShape(
            "multi",
            HadoopReaders::multiFields,
            work -> StockJobs.suit(work) ? HadoopReaders.stockFields(work) : fastestPeer(work)));
    for (Work work : Work.EVERYWHERE) {
      Contender job = stats(work, "--engine=mapreduce");
      cases.add(
          work.equals(Work.INTEGERS)
              ? caseOf("mapreduce", work, job, StockJobs.oneMapper()).at(Scale.SLOW_PEER)
              : caseOf(
                  "mapreduce",
                  work,
                  job,
                  StockJobs.suit(work) ? StockJobs.byKey(work) : fastestPeer(work)));
    }
    cases.addAll(everyShape("spark", Spark::linewise, Spark::own));
    return cases;
  }
}
