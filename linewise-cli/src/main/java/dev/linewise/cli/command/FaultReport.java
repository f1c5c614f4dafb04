package dev.linewise.cli.command;

import dev.linewise.BadRecord;
import dev.linewise.cli.print.Printer;
import dev.linewise.internal.column.FieldNames;
import dev.linewise.internal.op.write.RejectsWriter;
import dev.linewise.internal.problem.Texts;
import dev.linewise.internal.query.input.InputFile;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Prints a line for each fault or, if an output is chosen, a row; and at the end a count for each
 * field and rule.
 */
final class FaultReport implements Consumer<BadRecord>, AutoCloseable {

  private final Run run;
  private final boolean raw;
  private final @Nullable Printer printer;

  /**
   * Whether each fault is printed with its advice. Under a contract, the list is for whoever sent
   * the files.
   */
  private final boolean advises;

  // For each field and rule: how many faults it has, and the first advice that one of them gave.
  private final Map<String, Long> counts = new LinkedHashMap<>();
  private final Map<String, String> advice = new HashMap<>();

  private long faults;
  private @Nullable BadRecord last;

  FaultReport(Run run, List<InputFile> files) {
    this.run = run;
    raw = run.output().printsText();
    List<String> names = raw ? List.of(FieldNames.TEXT) : RejectsWriter.COLUMNS;
    printer =
        run.output().isGiven() ? Printer.of(run.output().encoding(), names, run.console()) : null;
    advises = printer == null && files.stream().allMatch(file -> file.contract() == null);
  }

  boolean isEmpty() {
    return faults == 0;
  }

  @Override
  public void accept(BadRecord bad) {
    faults++;
    String kind =
        bad.field() == null ? bad.rule() : bad.rule() + " in " + Texts.quoted(bad.field());
    counts.merge(kind, 1L, Long::sum);
    if (!advises && !bad.advice().isEmpty()) {
      advice.putIfAbsent(kind, "; one may be mended: " + bad.advice());
    }
    run.list(bad);
    if (printer == null) {
      String place = bad.file() + (bad.line() > 0 ? ":" + bad.line() : "");
      String text = bad.text().isEmpty() ? "" : "; the record is " + Texts.quoted(bad.text());
      run.console()
          .print(
              Texts.printable(
                      place
                          + ": "
                          + (advises ? bad.message() : bad.rule() + ": " + bad.reason())
                          + text)
                  + "\n");
    } else if (!raw) {
      printer.row(RejectsWriter.row(bad));
    } else if (bad.text().isEmpty()) {
      run.console().error(bad.toException().getMessage());
    } else if (!isOfLastRecord(bad)) {
      printer.row(List.of(bad.text()));
    }
    last = bad;
  }

  /** Whether it is one more fault of the record before, whose text is then not printed again. */
  private boolean isOfLastRecord(BadRecord bad) {
    return last != null
        && last.line() == bad.line()
        && last.file().equals(bad.file())
        && last.text().equals(bad.text())
        && !last.reason().equals(bad.reason());
  }

  void finish(int files, long goodRecords, long filesCutShort) {
    if (printer != null) {
      printer.finish();
    }
    if (faults == 0) {
      run.console()
          .note(
              "checked "
                  + Texts.counted(goodRecords, "record")
                  + " in "
                  + Texts.counted(files, "file")
                  + " and found no fault");
      return;
    }
    String rest =
        filesCutShort == 0
            ? ""
            : "; in " + Texts.counted(filesCutShort, "file") + " a fault may hide others";
    run.console()
        .note(
            "checked "
                + Texts.counted(files, "file")
                + " and found "
                + Texts.counted(faults, "fault")
                + rest);
    int width = Long.toString(faults).length() + 2;
    counts.forEach(
        (kind, count) ->
            run.console()
                .error(
                    " ".repeat(width - count.toString().length())
                        + count
                        + " "
                        + kind
                        + advice.getOrDefault(kind, "")));
  }

  @Override
  public void close() {
    if (printer != null) {
      printer.close();
    }
  }
}
