package dev.linewise.benchmarks;

import static dev.linewise.benchmarks.WorkCases.caseOf;
import static dev.linewise.benchmarks.WorkCases.everyShape;
import static dev.linewise.benchmarks.WorkCases.fastestPeer;
import static dev.linewise.benchmarks.contenders.CommandLine.cat;
import static dev.linewise.benchmarks.contenders.CommandLine.count;
import static dev.linewise.benchmarks.contenders.CommandLine.numberedLines;
import static dev.linewise.benchmarks.contenders.CommandLine.seek;
import static dev.linewise.benchmarks.contenders.CommandLine.stats;

import dev.linewise.benchmarks.Case.Access;
import dev.linewise.benchmarks.contenders.CommandLine;
import dev.linewise.benchmarks.contenders.Contender;
import dev.linewise.benchmarks.contenders.Contracts;
import dev.linewise.benchmarks.contenders.Conversions;
import dev.linewise.benchmarks.contenders.Decompression;
import dev.linewise.benchmarks.contenders.DuckDb;
import dev.linewise.benchmarks.contenders.HadoopReaders;
import dev.linewise.benchmarks.contenders.Jvm;
import dev.linewise.benchmarks.contenders.UnixTools;
import dev.linewise.benchmarks.contenders.Work;
import dev.linewise.benchmarks.data.Compressed;
import dev.linewise.benchmarks.data.Compressed.Codec;
import dev.linewise.benchmarks.data.Shape;
import dev.linewise.benchmarks.data.SmallFiles;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Every case, and the definitions of those that time the command line. */
final class Catalog {
  /** What runs when no case is named, and what the chart shows. */
  static final List<String> HEADLINE =
      List.of(
          "stats/integers",
          "stats/decimals",
          "stats/csv",
          "stats/trips",
          "stats/kv",
          "stats/flat",
          "stats/nested",
          "stats/document",
          "stats/explode",
          "filter/where",
          "filter/grep",
          "filter/time",
          "filter/minutes",
          "check/ranges",
          "check/key",
          "convert/csv",
          "convert/xml",
          "stats/tiny-files",
          "count/log",
          "gzip/seek",
          "linenum/log",
          "mapreduce/integers",
          "port/explode",
          "port/flat");

  static final List<Case> ALL =
      Stream.of(
              statistics(),
              lines(),
              filters(),
              checks(),
              conversions(),
              outputs(),
              codecs(),
              GzipCases.all(),
              LibraryCases.lineReaders(),
              LibraryCases.inOrder(),
              PortCases.all(),
              LibraryCases.engines())
          .flatMap(List::stream)
          .toList();

  private Catalog() {}

  /** The cases that a name, a group, a shape, {@code headline} or {@code all} stands for. */
  static List<Case> select(String selector) {
    return ALL.stream()
        .filter(
            c ->
                selector.equals("all")
                    || c.isNamed(selector)
                    || (selector.equals("headline") && HEADLINE.contains(c.name())))
        .toList();
  }

  private static List<Case> statistics() {
    List<Case> cases = everyShape("stats", work -> stats(work), WorkCases::fastestPeer);
    cases.addAll(
        List.of(
            caseOf("stats", Work.IRREGULAR, stats(Work.IRREGULAR), fastestPeer(Work.IRREGULAR)),
            caseOf("stats", Work.FLAT, stats(Work.FLAT), fastestPeer(Work.FLAT)),
            caseOf("stats", Work.NESTED, stats(Work.NESTED), fastestPeer(Work.NESTED)),
            caseOf("stats", Work.DOCUMENT, stats(Work.DOCUMENT), fastestPeer(Work.DOCUMENT)),
            caseOf("stats", Work.TRIPS, stats(Work.TRIPS), fastestPeer(Work.TRIPS)),
            caseOf("stats", Work.TINY_FILES, stats(Work.TINY_FILES), UnixTools.AWK_ON_FOLDER),
            caseOf("stats", Work.EXPLODE, stats(Work.EXPLODE), fastestPeer(Work.EXPLODE)),
            caseOf("stats", Work.PSEUDO_XML, stats(Work.PSEUDO_XML), UnixTools.AWK_ON_TAGS),
            caseOf("stats", Work.MULTILINE, stats(Work.MULTILINE), UnixTools.AWK_ON_MULTILINE),
            caseOf("stats", Work.GBK, stats(Work.GBK), UnixTools.ICONV_AND_AWK),
            top("top", "a million keys of nested JSON Lines", Work.NESTED, "actor.id"),
            top("top-csv", "20 million keys of CSV", Work.CSV, "id"),
            new Case(
                    "stats/tiny",
                    "start-up, on a dozen lines",
                    Shape.INTEGERS,
                    stats(Work.INTEGERS),
                    Jvm.bare())
                .at(Scale.TINY),
            new Case(
                    "stats/pipe",
                    "by city, CSV from a pipe",
                    Shape.CSV,
                    stats(Work.CSV, "--format=csv"),
                    DuckDb.stats(Work.CSV))
                .through(Access.PIPE),
            new Case(
                    "scale/large",
                    "stats/trips on eight times the input",
                    Shape.TRIPS,
                    stats(Work.TRIPS),
                    fastestPeer(Work.TRIPS))
                .at(Scale.EIGHTFOLD)));
    return cases;
  }

  private static Case top(String name, String keys, Work work, String key) {
    return new Case(
        "stats/" + name,
        "the top five of " + keys,
        work.dataset(),
        CommandLine.top(work, key),
        DuckDb.top(work, key));
  }

  private static List<Case> lines() {
    return List.of(
        new Case("count/log", "count, log lines", Shape.LOG, count(), UnixTools.WC),
        new Case("count/integers", "count, short lines", Shape.INTEGERS, count(), UnixTools.WC),
        new Case(
            "count/long-lines", "count, very long lines", Shape.LONG_LINES, count(), UnixTools.WC),
        new Case("count/crlf", "count, CSV with CRLF", Shape.CRLF, count(), UnixTools.WC),
        new Case("count/pipe", "count, from a pipe", Shape.LOG, count(), UnixTools.WC_OF_PIPE)
            .through(Access.PIPE),
        new Case(
                "count/small-files",
                "count, 20,000 files",
                new SmallFiles(Shape.TSV),
                count(),
                UnixTools.WC_OF_FOLDER)
            .at(Scale.EIGHTH),
        new Case(
            "cat/log", "numbered lines, log lines", Shape.LOG, numberedLines(), UnixTools.CAT_N),
        new Case(
            "cat/integers",
            "numbered lines, short lines",
            Shape.INTEGERS,
            numberedLines(),
            UnixTools.CAT_N),
        new Case(
            "cat/long-lines",
            "numbered lines, very long lines",
            Shape.LONG_LINES,
            numberedLines(),
            UnixTools.CAT_N),
        new Case("index/seek", "ten lines near the end, indexed", Shape.LOG, seek(), UnixTools.SED)
            .through(Access.INDEXED),
        new Case("index/count", "count, indexed", Shape.LOG, count(), UnixTools.WC)
            .through(Access.INDEXED),
        new Case(
                "index/planning",
                "planning a job, indexed",
                Shape.LOG,
                HadoopReaders.planning("planning with an index"),
                HadoopReaders.planning("planning without an index"))
            .through(Access.INDEXED));
  }

  private static List<Case> filters() {
    return List.of(
        grep("grep", "a literal in an access log", "\" 503 "),
        grep(
            "grep-regex",
            "a regular expression in an access log",
            "POST /[a-z]+/invoice/[0-9]+ .* 50[03] "),
        caseOf("filter", Work.WHERE, stats(Work.WHERE), DuckDb.stats(Work.WHERE)),
        new Case(
            "filter/time",
            "count, a filter on a timestamp, CSV of 15 columns",
            Shape.TRIPS,
            CommandLine.countWhere("start >= 2026-03-19T12:00"),
            DuckDb.tripsFrom("2026-03-19 12:00:00")),
        new Case(
            "filter/minutes",
            "errors per minute in an access log",
            Shape.ACCESS,
            CommandLine.errorsPerMinute("2026-03-12T10:00"),
            DuckDb.errorsPerMinute("2026-03-12 10:00:00")),
        new Case(
                "index/tail",
                "the last 100 lines, numbered and indexed",
                Shape.LOG,
                numberedLines("--lines=-100:"),
                UnixTools.NUMBERED_TAIL)
            .through(Access.INDEXED));
  }

  private static List<Case> checks() {
    return List.of(
        new Case(
            "check/ranges",
            "types and ranges of 15 CSV columns",
            Shape.TRIPS,
            Contracts.linewiseOnRanges(),
            Contracts.duckDbOnRanges()),
        new Case(
            "check/key",
            "a primary key of 20 million integers",
            Shape.CSV,
            Contracts.linewiseOnKey(),
            Contracts.duckDbOnKey()));
  }

  private static List<Case> conversions() {
    return List.of(
        new Case(
            "convert/csv",
            "CSV of 15 columns to Parquet, with inference",
            Shape.TRIPS,
            Conversions.linewiseOnTrips(false),
            Conversions.duckDbOnTrips(false)),
        new Case(
            "convert/contract",
            "CSV of 15 columns to Parquet, with a contract",
            Shape.TRIPS,
            Conversions.linewiseOnTrips(true),
            Conversions.duckDbOnTrips(true)),
        new Case(
            "convert/xml",
            "an XML dump to Parquet, with inference",
            Shape.POSTS,
            Conversions.linewiseOnPosts(),
            Conversions.sparkOnPosts()),
        new Case(
                "convert/gzip",
                "CSV to gzip",
                Shape.CSV,
                Conversions.linewiseGzip(),
                Conversions.pipedToGzip())
            .at(Scale.EIGHTH));
  }

  private static Case grep(String name, String title, String regex) {
    return new Case(
        "filter/" + name,
        title,
        Shape.ACCESS,
        numberedLines("--grep=" + regex),
        UnixTools.grep(regex));
  }

  private static List<Case> outputs() {
    return List.of(
        output("tsv", "FORMAT csv, DELIMITER '\t'"),
        output("csv", "FORMAT csv"),
        output("jsonl", "FORMAT json"),
        new Case(
            "output/nested",
            "five nested JSON fields as CSV",
            Shape.NESTED,
            CommandLine.catBelowHeader(
                "--fields=id,time,actor.login,actor.city,total.amount", "--output=csv"),
            DuckDb.eventsAsCsv()),
        new Case(
            "output/folders",
            "CSV into a folder per city",
            Shape.CRLF,
            CommandLine.foldersByCity(),
            DuckDb.foldersByCity(Work.CRLF)),
        caseOf("output", Work.POSTS, CommandLine.catWith(Work.POSTS, "@Body"), stats(Work.POSTS)),
        output("table", "FORMAT csv, DELIMITER ' '"),
        new Case(
            "output/raw",
            "lines without their CRLF",
            Shape.CRLF,
            cat("--format=lines", "--output=raw"),
            UnixTools.TR));
  }

  private static Case output(String format, String duckDbOptions) {
    return new Case(
        "output/" + format,
        "three CSV columns as " + format,
        Shape.CRLF,
        cat("--fields=id,city,amount", "--output=" + format),
        DuckDb.convert(Work.CRLF, duckDbOptions));
  }

  private static List<Case> codecs() {
    Contender twoThreads = stats(Work.CSV, "--threads=2");
    Contender oneThread = stats(Work.CSV, "--threads=1");
    return List.of(
        codec(Codec.GZIP, stats(Work.CSV), Decompression.only(Work.CSV)),
        codec(Codec.ZSTD, stats(Work.CSV), Decompression.only(Work.CSV)),
        codec(Codec.BGZF, twoThreads, oneThread),
        codec(Codec.BZIP2, twoThreads, oneThread).at(Scale.EIGHTH));
  }

  private static Case codec(Codec codec, Contender ours, Contender peer) {
    String name = codec.name().toLowerCase(Locale.ROOT);
    return new Case(
        "codec/" + name, "by city, CSV in " + name, new Compressed(Shape.CSV, codec), ours, peer);
  }
}
