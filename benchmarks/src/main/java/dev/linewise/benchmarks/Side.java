package dev.linewise.benchmarks;

import static java.util.Comparator.comparingDouble;

import dev.linewise.benchmarks.Case.Access;
import dev.linewise.benchmarks.contenders.Answer;
import dev.linewise.benchmarks.contenders.CommandLine;
import dev.linewise.benchmarks.contenders.Contender;
import dev.linewise.benchmarks.contenders.Contender.Program;
import dev.linewise.benchmarks.contenders.Contender.Query;
import dev.linewise.benchmarks.contenders.Output;
import dev.linewise.benchmarks.report.Measurement;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** One contender with its own folder and input, and what its runs have measured so far. */
final class Side {
  private final Case benchmark;
  private final Contender contender;
  private final Path folder;
  private final Path input;
  private final Path sample;
  private final List<Measurement> measurements = new ArrayList<>();
  private final List<Answer> answers = new ArrayList<>();

  /** A file is read through a link in the folder, which no index left beside it can follow. */
  Side(Case benchmark, Contender contender, Path folder, Path input, Path sample)
      throws IOException {
    this.benchmark = benchmark;
    this.contender = contender;
    this.folder = Files.createDirectory(folder);
    this.input =
        Files.isDirectory(input)
            ? input
            : Files.createLink(folder.resolve(input.getFileName()), input);
    this.sample = sample;
  }

  void loadPageCache() throws IOException {
    try (var files = Files.walk(input)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        try (InputStream in = Files.newInputStream(file)) {
          in.transferTo(OutputStream.nullOutputStream());
        }
      }
    }
  }

  void writeIndex() throws IOException, InterruptedException {
    Execution.of(CommandLine.index(input), folder, null, Redirect.DISCARD);
  }

  /** Adds a timed run, and checks its output or that of an untimed twin. */
  void measure() throws IOException, InterruptedException {
    boolean bulky =
        contender.output() instanceof Output.Words
            || contender.output() instanceof Output.Ungrouped;
    Path printed = folder.resolve("stdout");
    if (!bulky || answers.isEmpty()) {
      Measurement measurement = run(Redirect.to(printed.toFile()));
      answers.add(contender.output().read(printed));
      Files.delete(printed);
      if (!bulky) {
        measurements.add(measurement);
        return;
      }
    }
    measurements.add(run(Redirect.DISCARD));
  }

  private Measurement run(Redirect stdout) throws IOException, InterruptedException {
    boolean piped = benchmark.access() == Access.PIPE;
    Path named = piped ? Contender.STDIN : input;
    List<String> command =
        contender instanceof Query query
            ? QueryProcess.command(benchmark, query, folder, sample, named)
            : ((Program) contender).command().apply(named);
    Execution execution = Execution.of(command, folder, piped ? input : null, stdout);

    if (contender instanceof Program) {
      return new Measurement(contender.label(), execution.seconds(), 0, execution.peakBytes());
    }
    List<String> times = Files.readAllLines(folder.resolve(QueryProcess.TIMES));
    return new Measurement(
        contender.label(),
        Double.parseDouble(times.get(0)),
        Double.parseDouble(times.get(1)),
        execution.peakBytes());
  }

  List<Answer> answers() {
    return answers;
  }

  /** The fastest run, which the rest of the machine disturbed least. */
  Measurement best() {
    return Collections.min(measurements, comparingDouble(Measurement::seconds));
  }
}
