package dev.linewise.cli.engine;

import dev.linewise.BadRecord;
import dev.linewise.internal.input.InputFile;
import dev.linewise.internal.plan.Planner;
import dev.linewise.internal.read.RowSink;
import dev.linewise.internal.scan.Operator;
import dev.linewise.internal.scan.Scan;
import dev.linewise.internal.storage.Storage;
import java.util.List;
import java.util.function.Consumer;

/** Does the reading for the commands, which do the printing. */
public interface Engine {
  /** Where this engine finds files. */
  Storage storage();

  Planner planner();

  /**
   * Runs an operator over a scan, and returns the merged part. A folder that the operator writes
   * has its name only once it is complete.
   *
   * @param skipped gets the records that {@code on-error=skip} leaves out, in file order
   */
  <P extends RowSink> P run(Scan scan, Operator<P> operator, Consumer<BadRecord> skipped);

  /** How many bytes of these files have been dealt with. Any thread may ask. */
  long progress(List<InputFile> files);
}
