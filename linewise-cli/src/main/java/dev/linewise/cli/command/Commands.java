package dev.linewise.cli.command;

import dev.linewise.Option;
import dev.linewise.UsageException;
import dev.linewise.cli.print.Console;
import dev.linewise.internal.problem.OptionHints;
import dev.linewise.internal.problem.Texts;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Finds the command that a command line names, parses the rest, and runs it. */
public final class Commands {
  static final List<Command> ALL =
      List.of(
          new StatsCommand(),
          new CatCommand(),
          new CountCommand(),
          new CheckCommand(),
          new SchemaCommand(),
          new IndexCommand());

  /** No process can be given this as an argument. */
  private static final String END_OF_OPTIONS = "\0";

  static {
    // Picocli would load a class for each type that it can convert.
    System.setProperty("picocli.converters.excludes", "java.*");
    // Looking for Groovy would open every jar, and Hadoop's are large.
    System.setProperty("picocli.disable.closures", "true");
  }

  private Commands() {}

  /** Returns false if the data was found bad, and that has been said. */
  public static boolean run(List<String> args, Console console) {
    if (args.isEmpty()) {
      throw new UsageException(
          "no command; give one of " + String.join(", ", names()) + ", or see linewise --help");
    }
    List<String> rest = args.subList(1, args.size());
    switch (args.get(0)) {
      case "--help", "-h", "help" ->
          console.print(rest.isEmpty() ? Help.overview() : Help.of(named(rest.get(0))));
      case "--version", "-V" ->
          console.print(
              "linewise " + Commands.class.getPackage().getImplementationVersion() + "\n");
      case Help.COMPLETION -> console.print(Help.completion(rest));
      default -> {
        return run(named(args.get(0)), rest, console);
      }
    }
    return true;
  }

  private static boolean run(Command command, List<String> args, Console console) {
    Arguments arguments = parse(command, args);
    if (arguments.isOn(Arguments.HELP)) {
      console.print(Help.of(command));
      return true;
    }
    try (Run run = new Run(arguments, console)) {
      try {
        boolean good = command.run(arguments, run);
        run.noteGuardedCells(console.guardedCells());
        return good;
      } catch (Console.Closed e) {
        run.endEarly();
        throw e;
      }
    }
  }

  private static Arguments parse(Command command, List<String> args) {
    List<Flag> flags = allFlags(command);
    // Each flag in the model adds to the start-up time, so it has only those that may be in use.
    List<Flag> mentioned = new ArrayList<>();
    for (Flag flag : flags) {
      if (mentions(args, flag)) {
        mentioned.add(flag);
      }
    }
    try {
      return new Arguments(
          new CommandLine(model(command, mentioned))
              .setExpandAtFiles(false)
              .setAllowOptionsAsOptionParameters(true)
              .setEndOfOptionsDelimiter(END_OF_OPTIONS)
              .parseArgs(withEndMarked(args, mentioned)));
    } catch (UnmatchedArgumentException e) {
      String given = e.getUnmatched().get(0).split("=", 2)[0];
      String advice = OptionHints.advice(given, "--", flags.stream().map(Flag::name).toList());
      throw new UsageException(
          command.name()
              + " has no option "
              + Texts.quoted(given)
              + (advice.isEmpty() ? "." : "; " + advice)
              + " "
              + seeHelp(command));
    } catch (ParameterException e) {
      throw new UsageException(e.getMessage() + ". " + seeHelp(command));
    }
  }

  /** Picocli takes every {@code --} as the end of options, even in {@code --comment --}. */
  private static String[] withEndMarked(List<String> args, List<Flag> flags) {
    String[] marked = args.toArray(new String[0]);
    for (int i = 0; i < marked.length; i++) {
      if (marked[i].equals("--")) {
        marked[i] = END_OF_OPTIONS;
        break;
      }
      i += takesValue(marked[i], flags) ? 1 : 0;
    }
    return marked;
  }

  private static boolean takesValue(String arg, List<Flag> flags) {
    for (Flag flag : flags) {
      if (flag.name().equals(arg)) {
        return flag.kind() != Flag.Kind.SWITCH;
      }
    }
    return false;
  }

  private static boolean mentions(List<String> args, Flag flag) {
    for (String arg : args) {
      if (arg.startsWith(flag.name())) {
        return true;
      }
    }
    return flag.name().equals(Arguments.HELP.name());
  }

  static CommandSpec model(Command command, List<Flag> flags) {
    CommandSpec spec = CommandSpec.create().name(command.name()).interpolateVariables(false);
    for (Flag flag : flags) {
      spec.addOption(flag.spec());
    }
    return spec.addPositional(
        PositionalParamSpec.builder()
            .paramLabel("PATH")
            .description("A file, folder, glob or Hadoop URI, or - for standard input.")
            .arity("0..*")
            .type(List.class)
            .auxiliaryTypes(File.class)
            .build());
  }

  static List<Flag> allFlags(Command command) {
    List<Flag> flags = ownFlags(command);
    flags.addAll(readingFlags());
    return flags;
  }

  static List<Flag> ownFlags(Command command) {
    List<Flag> flags = new ArrayList<>(command.flags());
    flags.addAll(Arguments.SHARED);
    return flags;
  }

  static List<Flag> readingFlags() {
    List<Flag> flags = new ArrayList<>();
    for (Option option : Option.values()) {
      flags.add(Flag.of(option));
    }
    return flags;
  }

  private static Command named(String name) {
    for (Command command : ALL) {
      if (command.name().equals(name)) {
        return command;
      }
    }
    throw new UsageException(
        name.startsWith("-")
            ? "the command comes first; write linewise COMMAND [OPTIONS] PATH..., or see linewise"
                + " --help"
            : "unknown command "
                + Texts.quoted(name)
                + "; "
                + Texts.didYouMean(name, names())
                + "The commands are "
                + String.join(", ", names()));
  }

  private static List<String> names() {
    return ALL.stream().map(Command::name).toList();
  }

  private static String seeHelp(Command command) {
    return "See linewise " + command.name() + " --help";
  }
}
