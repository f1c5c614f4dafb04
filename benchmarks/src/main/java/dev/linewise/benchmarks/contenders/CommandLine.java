package dev.linewise.benchmarks.contenders;

import dev.linewise.benchmarks.contenders.Contender.Program;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.FileUtils;

/** Linewise as a user runs it, through the launcher. */
public final class CommandLine {
  private CommandLine() {}

  public static Program stats(Work work, String... more) {
    List<String> arguments = new ArrayList<>(List.of("stats"));
    arguments.addAll(
        work.isOddEven()
            ? List.of("--odd-even")
            : List.of("--by", work.key(), "--value", work.value()));
    work.options().forEach((name, value) -> arguments.add("--" + name + "=" + value));
    arguments.addAll(List.of(more));
    return linewise(String.join(" ", more), new Output.Groups(1), arguments);
  }

  public static Program count() {
    return linewise("", new Output.Counts(1, 1), List.of("count"));
  }

  /** The five keys with the greatest sums. */
  public static Program top(Work work, String key) {
    return linewise(
        "",
        new Output.Groups(1),
        List.of("stats", "--top=5", "--by=" + key, "--value=" + work.value()));
  }

  /** The number of records that fit a filter. */
  public static Program countWhere(String where) {
    return linewise("", new Output.Counts(1, 2), List.of("count", "--where=" + where));
  }

  /** Its count of records is a note, which a shell turns into its output. */
  static Program check(String contract) {
    return new Program(
        "linewise",
        new Output.FirstNumber(),
        input -> {
          List<String> command = new ArrayList<>(List.of("sh", "-c", "exec \"$@\" 2>&1", "sh"));
          command.addAll(command(List.of("check", "--contract=" + contract), input));
          return command;
        });
  }

  public static Program errorsPerMinute(String since) {
    return linewise(
        "",
        new Output.Words(1),
        List.of(
            "stats",
            "--format=access-log",
            "--where=status >= 500 and time >= " + since,
            "--by=time/1m"));
  }

  /** Every line after its number. */
  public static Program numberedLines() {
    return linewise("", new Output.Words(1), List.of("cat"));
  }

  /** The lines that an option chooses, each after its number. */
  public static Program numberedLines(String option) {
    return linewise("", new Output.Words(1), List.of("cat", option));
  }

  public static Program cat(String... options) {
    return cat(Output.WORDS, options);
  }

  /** Leaves the header out of the comparison, for peers that name the columns otherwise. */
  public static Program catBelowHeader(String... options) {
    return cat(new Output.Words(1), options);
  }

  static Program cat(Output output, String... options) {
    List<String> arguments = new ArrayList<>(List.of("cat"));
    arguments.addAll(List.of(options));
    return linewise("", output, arguments);
  }

  /** Prints each record's key and value, and one more field. */
  public static Program catWith(Work work, String field) {
    List<String> arguments = new ArrayList<>(List.of("cat", "--output=tsv"));
    arguments.add("--fields=" + String.join(",", work.key(), work.value(), field));
    work.options().forEach((name, value) -> arguments.add("--" + name + "=" + value));
    return linewise("cat", new Output.Ungrouped(), arguments);
  }

  public static Program foldersByCity() {
    return linewise(
        "",
        new Output.Folders(),
        List.of(
            "cat",
            "--fields=id,amount",
            "--output=csv",
            "--by=city",
            "--out=" + Output.Folders.ROOT));
  }

  /** The lines of {@link Range#nearEndOf}. */
  public static Program seek() {
    return new Program(
        "linewise",
        Output.WORDS,
        input -> {
          Range range = Range.nearEndOf(input);
          return command(
              List.of("cat", "--output=raw", "--lines=" + range.first() + ":" + range.last()),
              input);
        });
  }

  /** Indexes the input, whose index from the run before is removed off the clock. */
  public static Program freshIndex() {
    return new Program(
        "linewise",
        new Output.Counts(1, 1),
        input -> {
          FileUtils.deleteQuietly(
              input.resolveSibling("." + input.getFileName() + ".lwi").toFile());
          return index(input);
        });
  }

  public static List<String> index(Path input) {
    return command(List.of("index"), input);
  }

  private static Program linewise(String variant, Output output, List<String> arguments) {
    return new Program(("linewise " + variant).strip(), output, input -> command(arguments, input));
  }

  static List<String> command(List<String> arguments, Path input) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("linewise.home"), "bin", "linewise").toString());
    command.addAll(arguments);
    command.add(input.toString());
    return command;
  }
}
