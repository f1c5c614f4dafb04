package dev.linewise.benchmarks;

import dev.linewise.benchmarks.contenders.Contender.Query;
import dev.linewise.benchmarks.contenders.Jvm;
import dev.linewise.benchmarks.contenders.Stopwatch;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.launcher.JavaModuleOptions;

/** Runs one query in a fresh JVM, so that no contender inherits another's compiled code or heap. */
final class QueryProcess {
  /** Holds the query's seconds and its planning's seconds, a line each, in the working folder. */
  static final String TIMES = "times";

  private QueryProcess() {}

  static List<String> command(Case benchmark, Query query, Path folder, Path sample, Path input) {
    List<String> command = new ArrayList<>(List.of(Jvm.executable()));
    command.addAll(List.of(JavaModuleOptions.defaultModuleOptionArray()));
    command.addAll(
        List.of(
            "-Djava.io.tmpdir=" + folder,
            "-cp",
            System.getProperty("java.class.path"),
            QueryProcess.class.getName(),
            benchmark.name(),
            query.label(),
            sample.toString(),
            input.toString()));
    return command;
  }

  public static void main(String[] arguments) throws Exception {
    Case benchmark = Catalog.select(arguments[0]).get(0);
    Query query =
        (Query)
            (benchmark.ours().label().equals(arguments[1]) ? benchmark.ours() : benchmark.peer());
    if (benchmark.access() != Case.Access.COLD) {
      query.body().run(Path.of(arguments[2]), Path.of("warm-up"), new Stopwatch());
    }
    Stopwatch stopwatch = new Stopwatch();
    query.body().run(Path.of(arguments[3]), Path.of("/dev/stdout"), stopwatch);
    Files.writeString(Path.of(TIMES), stopwatch.seconds() + "\n" + stopwatch.planningSeconds());
  }
}
