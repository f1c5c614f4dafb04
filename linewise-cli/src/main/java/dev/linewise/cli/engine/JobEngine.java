package dev.linewise.cli.engine;

import dev.linewise.BadRecord;
import dev.linewise.UsageException;
import dev.linewise.hadoop.internal.job.MapReduceEngine;
import dev.linewise.internal.exec.Scan;
import dev.linewise.internal.exec.plan.Planner;
import dev.linewise.internal.io.storage.Storage;
import dev.linewise.internal.op.Operator;
import dev.linewise.internal.op.keys.KeyCheck;
import dev.linewise.internal.query.RowSink;
import dev.linewise.internal.query.input.InputFile;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Reads with MapReduce jobs, on Hadoop's local runner or on the user's cluster. */
public final class JobEngine implements Engine {
  private final CommandStorage storage;
  private final MapReduceEngine jobs;
  private volatile double done;

  public JobEngine(CommandStorage storage, Map<String, String> settings, int threads) {
    this.storage = storage;
    jobs = new MapReduceEngine(settings, threads);
    jobs.onProgress(part -> done = part);
  }

  @Override
  public Storage storage() {
    return storage;
  }

  @Override
  public Planner planner() {
    return jobs.planner();
  }

  @Override
  public <P extends RowSink> P run(Scan scan, Operator<P> operator, Consumer<BadRecord> skipped) {
    refusePipes(scan.files());
    Operator.Output output = operator.output();
    try {
      return output == null
          ? jobs.run(scan, operator, null, skipped)
          : OutputFolder.write(
              storage, output.folder(), staged -> jobs.run(scan, operator, staged, skipped));
    } finally {
      done = 0;
    }
  }

  @Override
  public void findRepeats(KeyCheck keys) {
    jobs.findRepeats(keys);
  }

  @Override
  public long progress(List<InputFile> files) {
    return (long) (done * files.stream().mapToLong(InputFile::length).sum());
  }

  private static void refusePipes(List<InputFile> files) {
    for (InputFile file : files) {
      if (file.isPipe()) {
        throw new UsageException(
            file.name() + ": tasks cannot read a pipe; save it as a file, or give --engine local");
      }
    }
  }
}
