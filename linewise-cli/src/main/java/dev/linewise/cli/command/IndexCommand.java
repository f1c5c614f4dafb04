package dev.linewise.cli.command;

import dev.linewise.cli.print.Printer;
import dev.linewise.internal.column.FieldNames;
import dev.linewise.internal.exec.plan.FilePlan;
import dev.linewise.internal.exec.plan.Index;
import dev.linewise.internal.query.input.InputFile;
import java.util.List;

/** {@code linewise index}. */
final class IndexCommand implements Command {
  @Override
  public String name() {
    return "index";
  }

  @Override
  public String summary() {
    return "Writes each file's index, which makes count, cat --lines and planning instant.";
  }

  @Override
  public List<String> examples() {
    return List.of(
        "linewise index huge.log", "linewise index --index-dir /tmp/indexes hdfs:///data/logs");
  }

  @Override
  public boolean run(Arguments arguments, Run run) {
    try (Printer printer = run.output().printer(List.of(FieldNames.FILE, "lines", "index"))) {
      List<InputFile> files = run.open();
      run.showProgress(files);
      List<FilePlan> plans = run.engine().planner().index(files);
      run.endReading();
      for (FilePlan plan : plans) {
        printer.row(
            List.of(plan.file().name(), plan.orThrow().lines(), Index.location(plan.file())));
      }
    }
    return true;
  }
}
