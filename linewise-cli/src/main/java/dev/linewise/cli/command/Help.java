package dev.linewise.cli.command;

import dev.linewise.UsageException;
import java.util.List;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Model.ArgGroupSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** Help and shell completion, both made from the commands. */
final class Help {
  static final String COMPLETION = "completion";

  private static final List<String> SHELLS = List.of("bash", "zsh");
  private static final int WIDTH = 100;
  private static final int FLAG_WIDTH = 26;

  private Help() {}

  static String overview() {
    return usage(whole());
  }

  static String of(Command command) {
    return usage(described(command));
  }

  /** One script serves both shells. */
  static String completion(List<String> args) {
    if (args.size() > 1 || !SHELLS.containsAll(args)) {
      throw new UsageException("write linewise completion bash, or linewise completion zsh");
    }
    return AutoComplete.bash("linewise", new CommandLine(whole()));
  }

  private static CommandSpec whole() {
    CommandSpec spec = CommandSpec.create().name("linewise");
    spec.addOption(Arguments.HELP.spec());
    spec.addOption(OptionSpec.builder("-V", "--version").description("Shows the version.").build());
    for (Command command : Commands.ALL) {
      List<Flag> flags = Commands.allFlags(command).stream().map(Flag::labelledByName).toList();
      CommandSpec subcommand = Commands.model(command, flags);
      subcommand.usageMessage().description(command.summary());
      spec.addSubcommand(command.name(), subcommand);
    }
    CommandSpec completion = CommandSpec.create();
    completion.addPositional(
        PositionalParamSpec.builder().paramLabel("SHELL").completionCandidates(SHELLS).build());
    completion
        .usageMessage()
        .description("Prints a completion script: source <(linewise completion)");
    spec.addSubcommand(COMPLETION, completion);
    spec.usageMessage()
        .customSynopsis("linewise COMMAND [OPTIONS] [PATH...]")
        .description(
            "Reads big text files in parallel, and gives every record its exact line number.%n")
        .commandListHeading("%nCommands:%n")
        .footer(
            examples(Commands.ALL.stream().map(command -> command.examples().get(0)).toList())
                + "%nlinewise COMMAND --help lists a command's options."
                + "%nExit codes: 0 done, 1 bad data or I/O, 2 bad usage.");
    return spec;
  }

  private static CommandSpec described(Command command) {
    CommandSpec spec = Commands.model(command, Commands.ownFlags(command));
    ArgGroupSpec.Builder reading =
        ArgGroupSpec.builder().validate(false).heading("%nHow files are read:%n");
    Commands.readingFlags().forEach(flag -> reading.addArg(flag.spec()));
    spec.addArgGroup(reading.build());
    spec.usageMessage()
        .customSynopsis("linewise " + command.name() + " [OPTIONS] [PATH...]")
        .description(command.summary(), examples(command.examples()));
    return spec;
  }

  private static String examples(List<String> lines) {
    return "%nExamples:%n  "
        + String.join("\n  ", lines).replace("%", "%%").replace("\n", "%n")
        + "%n";
  }

  private static String usage(CommandSpec spec) {
    spec.usageMessage().sortOptions(false).width(WIDTH).longOptionsMaxWidth(FLAG_WIDTH);
    return new CommandLine(spec).setSeparator(" ").getUsageMessage(Ansi.OFF);
  }
}
