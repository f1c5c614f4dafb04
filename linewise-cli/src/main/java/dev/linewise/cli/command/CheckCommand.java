package dev.linewise.cli.command;

import dev.linewise.BadRecord;
import dev.linewise.DataException;
import dev.linewise.cli.print.Console;
import dev.linewise.cli.print.Printer;
import dev.linewise.internal.column.FieldNames;
import dev.linewise.internal.op.Check;
import dev.linewise.internal.op.write.RejectsWriter;
import dev.linewise.internal.problem.Texts;
import dev.linewise.internal.query.input.InputFile;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** {@code linewise check}. */
final class CheckCommand implements Command {
  @Override
  public String name() {
    return "check";
  }

  @Override
  public String summary() {
    return "Lists every bad record, and exits with 1 if there is one.";
  }

  @Override
  public List<String> examples() {
    return List.of(
        "linewise check orders.csv", "linewise check --output jsonl --tag order exports/");
  }

  @Override
  public boolean run(Arguments arguments, Run run) {
    run.skipBadRecords();
    List<InputFile> files = run.open();
    run.showProgress(files);
    try (Report report = new Report(run)) {
      for (List<InputFile> rest = files; !rest.isEmpty(); ) {
        rest = check(rest, run, report);
      }
      run.endReading();
      report.finish(files.size());
      return report.errors == 0;
    } catch (Console.Closed e) {
      run.endEarly();
      return false;
    }
  }

  /** Checks until a file cannot be read on, and returns the files after that one. */
  private static List<InputFile> check(List<InputFile> files, Run run, Report report) {
    report.lastFile = "";
    try {
      Check check = new Check();
      report.goodRecords +=
          run.engine().run(run.scan(files, check.query()), check, report).records();
      return List.of();
    } catch (DataException e) {
      List<String> names = files.stream().map(InputFile::name).toList();
      if (!names.contains(e.file())) {
        throw e;
      }
      // Errors come in file order, but for a tag that matched nothing, which is known at the end.
      int reached = Math.max(0, names.indexOf(report.lastFile));
      int failed = names.subList(reached, names.size()).indexOf(e.file());
      report.accept(new BadRecord(e.file(), e.line(), e.reason(), ""));
      if (failed < 0) {
        return List.of();
      }
      report.cutShort++;
      return files.subList(reached + failed + 1, files.size());
    }
  }

  /** Prints an error line per bad record or, if an output is chosen, a row. */
  private static final class Report implements Consumer<BadRecord>, AutoCloseable {
    private final Run run;
    private final boolean raw;
    private final @Nullable Printer printer;
    long goodRecords;
    long errors;
    long cutShort;
    String lastFile = "";

    Report(Run run) {
      this.run = run;
      raw = run.output().printsText();
      List<String> names = raw ? List.of(FieldNames.TEXT) : RejectsWriter.COLUMNS;
      printer =
          run.output().isGiven() ? Printer.of(run.output().encoding(), names, run.console()) : null;
    }

    @Override
    public void accept(BadRecord bad) {
      errors++;
      lastFile = bad.file();
      run.list(bad);
      if (printer == null) {
        String place = bad.file() + (bad.line() > 0 ? ":" + bad.line() : "");
        String text = bad.text().isEmpty() ? "" : "; the record is " + Texts.quoted(bad.text());
        run.console().print(Texts.printable(place + ": " + bad.reason() + text) + "\n");
      } else if (!raw) {
        printer.row(RejectsWriter.row(bad));
      } else if (bad.text().isEmpty()) {
        run.console().error(bad.toException().getMessage());
      } else {
        printer.row(List.of(bad.text()));
      }
    }

    void finish(int files) {
      if (printer != null) {
        printer.finish();
      }
      if (errors > 0) {
        String rest =
            cutShort == 0
                ? ""
                : "; in " + Texts.counted(cutShort, "file") + " a fault may hide others";
        run.console()
            .note(
                "checked "
                    + Texts.counted(files, "file")
                    + " and found "
                    + Texts.counted(errors, "fault")
                    + rest);
      } else {
        run.console()
            .note(
                "checked "
                    + Texts.counted(goodRecords, "record")
                    + " in "
                    + Texts.counted(files, "file")
                    + " and found no fault");
      }
    }

    @Override
    public void close() {
      if (printer != null) {
        printer.close();
      }
    }
  }
}
