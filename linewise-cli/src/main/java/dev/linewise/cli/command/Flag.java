package dev.linewise.cli.command;

import dev.linewise.Option;
import dev.linewise.internal.query.input.Formats;
import java.io.File;
import java.util.List;
import picocli.CommandLine.Model.OptionSpec;

/**
 * A flag, declared without picocli so that one which is not used costs no start-up time.
 *
 * @param label what stands for its value in help
 * @param choices values to offer in completion
 */
record Flag(String name, Kind kind, String label, String help, List<String> choices) {
  /** What follows a flag. */
  enum Kind {
    /** Nothing, or true or false. */
    SWITCH,
    VALUE,
    /** A value that shells should complete as a path. */
    PATH,
    /** A value, and the flag may be given again. */
    VALUES
  }

  Flag(String name, Kind kind, String label, String help) {
    this(name, kind, label, help, List.of());
  }

  static Flag of(Option option) {
    String name = "--" + option.key();
    String help =
        option.help() + (option.defaultHelp().isEmpty() ? "" : " Default: " + option.defaultHelp());
    Kind kind =
        option.type() == Option.Type.BOOLEAN
            ? Kind.SWITCH
            : option == Option.REJECTS || option == Option.INDEX_DIR
                ? Kind.PATH
                : option == Option.WHERE ? Kind.VALUES : Kind.VALUE;
    String label =
        switch (option.type()) {
          case BOOLEAN -> "true|false";
          case CHOICE -> String.join("|", option.choices());
          case COUNT, POSITIVE -> "N";
          case ESCAPED -> "TEXT";
          case CHARACTER -> "C";
          case CHARSET -> "NAME";
          case TEXT -> kind == Kind.PATH ? "PATH" : option == Option.WHERE ? "CONDITION" : "NAME";
          case SIZE, LIST, REGEX -> option.type().name();
        };
    return new Flag(
        name, kind, label, help, option == Option.FORMAT ? Formats.names() : option.choices());
  }

  /** A completion script names its variables by the labels, so there each flag needs its own. */
  Flag labelledByName() {
    return new Flag(name, kind, label.isEmpty() ? label : name.replace("-", ""), help, choices);
  }

  OptionSpec spec() {
    OptionSpec.Builder spec =
        name.equals("--help") ? OptionSpec.builder("-h", name) : OptionSpec.builder(name);
    spec.description(help);
    if (!label.isEmpty()) {
      spec.paramLabel(label);
    }
    if (!choices.isEmpty()) {
      spec.completionCandidates(choices);
    }
    return (switch (kind) {
          case SWITCH ->
              label.isEmpty()
                  ? spec.type(Boolean.class)
                  : spec.type(Boolean.class).arity("0..1").fallbackValue("true");
          case VALUE -> spec.type(String.class);
          case PATH -> spec.type(File.class);
          case VALUES -> spec.type(List.class).auxiliaryTypes(String.class);
        })
        .build();
  }
}
