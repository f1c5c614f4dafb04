package dev.linewise.cli.command;

import dev.linewise.Option;
import dev.linewise.UsageException;
import dev.linewise.cli.command.Flag.Kind;
import dev.linewise.internal.problem.OptionSyntax;
import dev.linewise.internal.problem.Texts;
import dev.linewise.internal.query.filter.Filter;
import dev.linewise.internal.query.input.InputFile;
import dev.linewise.internal.query.input.Inputs;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParseResult;

/** The flags that every command has, and the values on one command line. */
final class Arguments {
  static final Flag OUTPUT =
      new Flag(
          "--output",
          Kind.VALUE,
          "FORMAT",
          "table, tsv, csv, jsonl, raw (records' text), original (that below its header),"
              + " parquet for cat, or contract for schema."
              + " Default: table on a terminal, else tsv",
          List.of(
              "table",
              "tsv",
              "csv",
              "jsonl",
              "raw",
              "original",
              OutputChoice.PARQUET,
              ContractDraft.OUTPUT));
  static final Flag FORMULA_GUARD =
      new Flag(
          "--formula-guard",
          Kind.SWITCH,
          "true|false",
          "With --output csv: puts ' before text that a spreadsheet would run as a formula."
              + " Default: true");
  static final Flag THREADS =
      new Flag("--threads", Kind.VALUE, "N", "Threads to read with. Default: one per core");
  static final Flag ENGINE =
      new Flag(
          "--engine",
          Kind.VALUE,
          "NAME",
          "local: this process. mapreduce: a Hadoop job. Default: local",
          List.of("local", "mapreduce"));
  static final Flag INPUT =
      new Flag(
          "--input",
          Kind.VALUES,
          "NAME=PATH",
          "Reads PATH as the input NAME, with options of its own.");
  static final Flag SET =
      new Flag(
          "--set",
          Kind.VALUES,
          "NAME.OPTION=VALUE",
          "An option of one input: any below, match=GLOB, or field.FIELD=SOURCE.");
  static final Flag DEFINE =
      new Flag(
          "-D", Kind.VALUES, "KEY=VALUE", "A Hadoop setting, as in -Dmapreduce.job.queuename=etl.");
  static final Flag HELP = new Flag("--help", Kind.SWITCH, "", "Shows this help.");

  static final List<Flag> SHARED =
      List.of(OUTPUT, FORMULA_GUARD, THREADS, ENGINE, INPUT, SET, DEFINE, HELP);

  private static final String HADOOP_PREFIX = "linewise.";
  private static final int MOST_THREADS = 1024;

  private final ParseResult parsed;

  Arguments(ParseResult parsed) {
    this.parsed = parsed;
  }

  List<String> paths() {
    return parsed.commandSpec().positionalParameters().get(0).originalStringValues();
  }

  boolean isOn(Flag flag) {
    return parsed.matchedOptionValue(flag.name(), false);
  }

  boolean isOff(Flag flag) {
    return !parsed.matchedOptionValue(flag.name(), true);
  }

  /** Null if the switch is not given. */
  @Nullable Boolean state(Flag flag) {
    return isOn(flag) ? Boolean.TRUE : isOff(flag) ? Boolean.FALSE : null;
  }

  @Nullable String value(Flag flag) {
    List<String> values = values(flag.name());
    if (values.contains("")) {
      throw refusal(flag, "", flag.label());
    }
    return values.isEmpty() ? null : values.get(0);
  }

  /** One of the flag's choices, in any letter case; null if it is not given. */
  @Nullable String choice(Flag flag) {
    String value = value(flag);
    for (String choice : flag.choices()) {
      if (choice.equalsIgnoreCase(value)) {
        return choice;
      }
    }
    if (value != null) {
      throw refusal(flag, value, "one of " + String.join(", ", flag.choices()));
    }
    return null;
  }

  /** The names in all of a flag's values, which put commas between them. */
  List<String> names(Flag flag, List<InputFile> files) {
    List<String> names = new ArrayList<>();
    for (String value : values(flag.name())) {
      for (String name : FieldLists.split(value, files)) {
        if (name.isBlank()) {
          throw refusal(flag, value, "names with one comma between each two");
        }
        names.add(name);
      }
    }
    return names;
  }

  int threads() {
    return number(THREADS, 1, MOST_THREADS, Runtime.getRuntime().availableProcessors());
  }

  /** A whole number within these bounds, or {@code otherwise} if the flag is not given. */
  int number(Flag flag, int least, int most, int otherwise) {
    String value = value(flag);
    if (value == null) {
      return otherwise;
    }
    long number = value.matches("\\d{1,18}") ? Long.parseLong(value) : -1;
    if (number < least || number > most) {
      throw refusal(flag, value, "a whole number from " + least + " to " + most);
    }
    return (int) number;
  }

  Map<String, String> hadoopSettings() {
    Map<String, String> settings = new LinkedHashMap<>();
    for (String setting : values(DEFINE.name())) {
      String[] pair = pair(DEFINE, setting);
      settings.put(pair[0], pair[1]);
    }
    return settings;
  }

  /** The reading options and named inputs. Flags win over Hadoop keys that say the same. */
  Inputs inputs() {
    Inputs inputs = new Inputs(OptionSyntax.FLAG);
    for (Map.Entry<String, String> setting : hadoopSettings().entrySet()) {
      if (setting.getKey().startsWith(HADOOP_PREFIX)) {
        inputs.set(setting.getKey().substring(HADOOP_PREFIX.length()), setting.getValue());
      }
    }
    for (Option option : Option.values()) {
      OptionSpec given = parsed.matchedOption("--" + option.key());
      if (given != null) {
        List<String> values = given.originalStringValues();
        inputs.set(option.key(), option == Option.WHERE ? Filter.allOf(values) : values.get(0));
      }
    }
    for (String input : values(INPUT.name())) {
      String[] pair = pair(INPUT, input);
      inputs.addPath(pair[0], pair[1]);
    }
    for (String setting : values(SET.name())) {
      String[] pair = pair(SET, setting);
      if (pair[0].indexOf('.') < 1) {
        throw refusal(SET, setting, SET.label());
      }
      inputs.set("input." + pair[0], pair[1]);
    }
    return inputs;
  }

  static UsageException refusal(Flag flag, String value, String expected) {
    return new UsageException(Texts.cannotBe(flag.name(), value, expected));
  }

  List<String> values(String name) {
    OptionSpec given = parsed.matchedOption(name);
    return given == null ? List.of() : given.originalStringValues();
  }

  private static String[] pair(Flag flag, String value) {
    if (value.indexOf('=') < 1) {
      throw refusal(flag, value, flag.label());
    }
    return value.split("=", 2);
  }
}
