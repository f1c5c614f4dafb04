package dev.linewise.benchmarks;

import dev.linewise.benchmarks.data.DataFolder;
import dev.linewise.benchmarks.data.Sizes;
import dev.linewise.benchmarks.report.Result;
import dev.linewise.benchmarks.report.ResultsFolder;
import dev.linewise.benchmarks.report.Table;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The command behind {@code benchmarks/run}. */
@Command(
    name = "benchmarks/run",
    description = "Times Linewise beside its peers, and fails if their answers differ.",
    showDefaultValues = true,
    sortOptions = false)
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class Main implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Parameters(
      paramLabel = "CASE",
      defaultValue = "headline",
      description = "A case (spark/csv), a group (spark), a shape (csv), headline or all.")
  private List<String> selectors;

  @Option(
      names = "--size",
      defaultValue = "1g",
      converter = Size.class,
      description = "The size of each input.")
  private long size;

  @Option(
      names = "--slow-size",
      defaultValue = "64m",
      converter = Size.class,
      description = "What the one-mapper job reads; its time is scaled up to --size.")
  private long slowSize;

  @Option(
      names = "--repeats",
      defaultValue = "5",
      description = "Runs of each side, in turns; the best counts.")
  private int repeats;

  @Option(
      names = "--data",
      paramLabel = "DIR",
      defaultValue = "${sys:linewise.home}/benchmarks/target/data",
      description = "Where inputs are generated and kept.")
  private Path data;

  @Option(
      names = "--results",
      paramLabel = "DIR",
      defaultValue = "${sys:linewise.home}/benchmarks/target/results",
      description = "Where each case's latest result is kept, with a table and a chart of them.")
  private Path results;

  @Option(
      names = "--fresh",
      description = "Write each input anew just before its case, and do not keep it.")
  private boolean fresh;

  @Option(names = "--generate", description = "Only generate the inputs.")
  private boolean generateOnly;

  @Option(names = "--list", description = "Only list the cases.")
  private boolean listOnly;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  static final class Size implements ITypeConverter<Long> {
    @Override
    public Long convert(String text) {
      return Sizes.parse(text);
    }
  }

  public static void main(String[] arguments) {
    System.exit(new CommandLine(new Main()).execute(arguments));
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (repeats < 1) {
      throw new ParameterException(spec.commandLine(), "--repeats must be at least 1");
    }
    PrintWriter out = spec.commandLine().getOut();
    Runner runner = new Runner(new DataFolder(data.toAbsolutePath()), size, slowSize, repeats, out);
    ResultsFolder kept =
        new ResultsFolder(
            results, fresh, Catalog.ALL.stream().map(Case::name).toList(), Catalog.HEADLINE);
    List<Result> measured = new ArrayList<>();
    List<String> failed = new ArrayList<>();
    for (Case benchmark : selected()) {
      out.printf(
          "%-24s %s, against %s%n", benchmark.name(), benchmark.title(), benchmark.peer().label());
      if (generateOnly) {
        runner.generate(benchmark);
      } else if (!listOnly) {
        try {
          Result result = fresh ? runner.runOnFreshInput(benchmark) : runner.run(benchmark);
          out.println("  " + Table.line(result));
          measured.add(result);
          kept.put(result);
        } catch (IOException e) {
          out.println("  FAILED: " + e.getMessage());
          failed.add(benchmark.name());
          kept.remove(benchmark.name());
        }
      }
    }
    if (!measured.isEmpty()) {
      out.printf("%n%s", Table.markdown(measured));
    }
    if (!failed.isEmpty()) {
      out.printf("%nFailed: %s%n", String.join(" ", failed));
    }
    return failed.isEmpty() ? 0 : 1;
  }

  private Set<Case> selected() {
    Set<Case> cases = new LinkedHashSet<>();
    for (String selector : selectors) {
      List<Case> named = Catalog.select(selector);
      if (named.isEmpty()) {
        throw new ParameterException(
            spec.commandLine(), "No case is named " + selector + "; see --list all");
      }
      cases.addAll(named);
    }
    return cases;
  }
}
