package dev.linewise.cli.engine;

import dev.linewise.BadRecord;
import dev.linewise.internal.exec.Scan;
import dev.linewise.internal.exec.plan.Planner;
import dev.linewise.internal.io.storage.Storage;
import dev.linewise.internal.op.Operator;
import dev.linewise.internal.op.keys.KeyCheck;
import dev.linewise.internal.query.RowSink;
import dev.linewise.internal.query.input.InputFile;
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

  /** Finds the repeats among the keys of a check, once {@link #run} has read all its files. */
  void findRepeats(KeyCheck keys);

  /** How many bytes of these files have been dealt with. Any thread may ask. */
  long progress(List<InputFile> files);
}
