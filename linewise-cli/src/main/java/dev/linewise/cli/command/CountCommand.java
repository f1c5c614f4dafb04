package dev.linewise.cli.command;

import dev.linewise.cli.print.Printer;
import dev.linewise.internal.format.FieldNames;
import dev.linewise.internal.format.Mark;
import dev.linewise.internal.input.InputFile;
import dev.linewise.internal.plan.FilePlan;
import dev.linewise.internal.plan.Index;
import dev.linewise.internal.read.Coverage;
import dev.linewise.internal.read.Selection;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** {@code linewise count}. */
final class CountCommand implements Command {
  /** A smaller file is counted sooner than its index is checked. */
  private static final int SMALLEST_INDEXED = 64 << 10;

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
    Printer printer = run.printer(List.of(FieldNames.FILE, "lines", "records"));
    List<InputFile> files = run.open();
    Map<InputFile, Mark> ends = new HashMap<>();
    List<InputFile> unknown = new ArrayList<>();
    for (InputFile file : files) {
      Optional<FilePlan> plan =
          file.length() < SMALLEST_INDEXED ? Optional.empty() : Index.load(file);
      // An index knows how many records are bad, but not where they are.
      if (plan.isPresent() && plan.get().end().flaws() == 0) {
        ends.put(file, plan.get().end());
      } else {
        unknown.add(file);
      }
    }
    if (!unknown.isEmpty()) {
      run.showProgress(unknown);
      List<Mark> counted = run.engine().count(unknown, run);
      for (int i = 0; i < unknown.size(); i++) {
        ends.put(unknown.get(i), counted.get(i));
      }
    }
    Coverage coverage = new Coverage(Selection.counting());
    ends.forEach(coverage::endOfFile);
    coverage.check();
    run.endReading();
    for (InputFile file : files) {
      Mark end = Objects.requireNonNull(ends.get(file));
      printer.row(
          List.of(
              file.name(), end.lines() + file.layout().footerLines(), end.records() - end.flaws()));
    }
    printer.finish();
    return true;
  }
}
