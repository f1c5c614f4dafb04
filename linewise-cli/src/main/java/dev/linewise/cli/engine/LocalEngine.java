package dev.linewise.cli.engine;

import static java.util.Objects.requireNonNull;

import dev.linewise.BadRecord;
import dev.linewise.internal.exec.Scan;
import dev.linewise.internal.exec.plan.Planner;
import dev.linewise.internal.io.storage.Storage;
import dev.linewise.internal.op.Operator;
import dev.linewise.internal.op.keys.KeyCheck;
import dev.linewise.internal.op.write.GroupFiles;
import dev.linewise.internal.query.RowSink;
import dev.linewise.internal.query.input.InputFile;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.Consumer;

/** Reads on this process's threads, each byte once. */
public final class LocalEngine implements Engine {

  private final CommandStorage storage;
  private final int threads;

  public LocalEngine(CommandStorage storage, int threads) {
    this.storage = storage;
    this.threads = threads;
  }

  @Override
  public Storage storage() {
    return storage;
  }

  @Override
  public Planner planner() {
    return Scan.localPlanner(threads);
  }

  @Override
  public <P extends RowSink> P run(Scan scan, Operator<P> operator, Consumer<BadRecord> skipped) {
    Operator.Output output = operator.output();
    if (output == null) {
      return operator.run(scan, null, skipped);
    }
    return OutputFolder.write(
        storage,
        output.folder(),
        staged -> {
          try (GroupFiles files = new GroupFiles(staged, "part", output.layout(), threads)) {
            P result = operator.run(scan, files, skipped);
            files.finish();
            return result;
          } catch (UncheckedIOException e) {
            throw requireNonNull(e.getCause());
          }
        });
  }

  @Override
  public void findRepeats(KeyCheck keys) {
    keys.findRepeats(threads);
  }

  @Override
  public long progress(List<InputFile> files) {
    return files.stream().mapToLong(InputFile::bytesRead).sum();
  }
}
