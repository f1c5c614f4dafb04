package dev.linewise.cli.command;

import dev.linewise.cli.print.Printer;
import dev.linewise.internal.column.FieldNames;
import dev.linewise.internal.op.Count;
import dev.linewise.internal.query.Query;
import dev.linewise.internal.query.input.InputFile;
import java.util.List;

/** {@code linewise count}. */
final class CountCommand implements Command {

  @Override
  public String name() {
    return "count";
  }

  @Override
  public String summary() {
    return "Counts each file's lines and records.";
  }

  @Override
  public List<String> examples() {
    return List.of("linewise count logs/", "linewise count --tag page wiki.xml.bz2");
  }

  @Override
  public boolean run(Arguments arguments, Run run) {
    Printer printer = run.output().printer(List.of(FieldNames.FILE, "lines", "records"));
    List<InputFile> files = run.open();
    run.showProgress(files);
    Count.Counts counts = run.read(files, Query.counting(), new Count());
    run.endReading();
    for (InputFile file : files) {
      printer.row(List.of(file.name(), counts.lines(file), counts.rows(file)));
    }
    printer.finish();
    RecordsNote.print(files.stream().filter(file -> counts.rows(file) == 1), run);
    return true;
  }
}
