package dev.linewise.cli.engine;

import dev.linewise.DataException;
import dev.linewise.Option;
import dev.linewise.ReadOptions;
import dev.linewise.internal.input.InputFile;
import dev.linewise.internal.read.Coverage;
import dev.linewise.internal.read.Pipeline;
import dev.linewise.internal.read.RowSink;
import dev.linewise.internal.read.Rows;
import dev.linewise.internal.read.Selection;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;

/**
 * Tells a mistyped field from one that the selected lines happen to lack, by reading the other
 * lines until a record has it.
 */
final class FieldSearch implements RowSink {
  private final Coverage coverage;

  private FieldSearch(Coverage coverage) {
    this.coverage = coverage;
  }

  /** Throws if no record of the files has a field that the coverage has not seen so far. */
  static void settle(Coverage coverage, List<InputFile> files, Selection allLines, int threads) {
    FieldSearch sink = new FieldSearch(coverage);
    settle(coverage, files, all -> new Pipeline(all, allLines).threads(threads).run(() -> sink));
  }

  /** The same, with a search that reads the files it is given into the coverage. */
  static void settle(Coverage coverage, List<InputFile> files, Consumer<List<InputFile>> search) {
    if (!coverage.hasDoubts() || files.stream().anyMatch(InputFile::isPipe)) {
      return;
    }
    ReadOptions skipping = ReadOptions.defaults().with(Option.ON_ERROR, "skip");
    try {
      search.accept(files.stream().map(file -> file.with(skipping)).toList());
    } catch (CancellationException | DataException foundOrUnknown) {
      // A fault outside the selected lines is not this run's, and may hide the field.
      return;
    }
    coverage.check();
  }

  @Override
  public synchronized void accept(Rows rows) {
    coverage.accept(rows);
    if (!coverage.hasDoubts()) {
      throw new CancellationException();
    }
  }
}
