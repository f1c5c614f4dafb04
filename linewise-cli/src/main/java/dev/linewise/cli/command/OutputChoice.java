package dev.linewise.cli.command;

import dev.linewise.UsageException;
import dev.linewise.cli.print.Console;
import dev.linewise.cli.print.Printer;
import dev.linewise.internal.op.write.Encoding;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** How rows are printed: as {@code --output} says, or else as suits standard output. */
final class OutputChoice {
  static final String PARQUET = "parquet";

  private final @Nullable String given;
  private final boolean guardsFormulas;
  private final Console console;

  OutputChoice(Arguments arguments, Console console) {
    given = arguments.choice(Arguments.OUTPUT);
    guardsFormulas = !arguments.isOff(Arguments.FORMULA_GUARD);
    this.console = console;
  }

  boolean isGiven() {
    return given != null;
  }

  boolean isContract() {
    return ContractDraft.OUTPUT.equals(given);
  }

  /** How to write an output of this name; null for a table. */
  @Nullable Encoding encoding(String name) {
    if (isContract()) {
      throw new UsageException("--output contract drafts a contract, so it is for schema");
    }
    if (name.equals(PARQUET)) {
      throw new UsageException("--output parquet converts records, so it is for cat; give tsv");
    }
    if (name.equals("csv") && !guardsFormulas) {
      return Encoding.UNGUARDED_CSV;
    }
    return name.equals("table") ? null : Encoding.valueOf(name.toUpperCase(Locale.ROOT));
  }

  /** The name that is given, or else this one. */
  String name(String otherwise) {
    return given != null ? given : otherwise;
  }

  /** The name of what standard output gets. */
  String name() {
    return name(console.outDevice() == Console.Device.TERMINAL ? "table" : "tsv");
  }

  @Nullable Encoding encoding() {
    return encoding(name());
  }

  /** A printer of rows that are no records. */
  Printer printer(List<String> names) {
    refuseText();
    return Printer.of(encoding(), names, console);
  }

  /** Whether the output is records' text, and no columns. */
  boolean printsText() {
    Encoding encoding = encoding();
    return encoding != null && encoding.isText();
  }

  void refuseText() {
    if (printsText()) {
      throw new UsageException(
          "--output " + given + " prints records' text, so it is for cat and check; give tsv");
    }
  }
}
