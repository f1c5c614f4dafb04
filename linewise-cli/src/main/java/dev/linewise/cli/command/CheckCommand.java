package dev.linewise.cli.command;

import dev.linewise.cli.print.Console;
import dev.linewise.internal.op.keys.KeyCheck;
import dev.linewise.internal.query.input.InputFile;
import java.util.List;

/** {@code linewise check}. */
final class CheckCommand implements Command {
  @Override
  public String name() {
    return "check";
  }

  @Override
  public String summary() {
    return "Lists every fault by file and line, and exits with 1 if there is one.";
  }

  @Override
  public List<String> examples() {
    return List.of(
        "linewise check orders.csv",
        "linewise check --contract orders.json delivery/",
        "linewise check --output jsonl --tag order exports/");
  }

  @Override
  public boolean run(Arguments arguments, Run run) {
    run.skipBadRecords();
    List<InputFile> files = run.open();
    run.showProgress(files);
    boolean hasKeys = files.stream().anyMatch(file -> !file.keys().isEmpty());
    try (FaultReport report = new FaultReport(run, files);
        KeyCheck keys = hasKeys ? new KeyCheck(files, KeyCheck.affordableMemory()) : null) {
      FileChecker checker = new FileChecker(files, run, arguments.threads(), keys, report);
      checker.checkAll();
      run.endReading();
      report.finish(files.size(), checker.goodRecords, checker.filesCutShort);
      return report.isEmpty();
    } catch (Console.Closed e) {
      run.endEarly();
      return false;
    }
  }
}
