package dev.linewise.cli.engine;

import static java.util.Objects.requireNonNull;

import dev.linewise.BadRecord;
import dev.linewise.DataException;
import dev.linewise.internal.format.Mark;
import dev.linewise.internal.input.InputFile;
import dev.linewise.internal.output.FolderLayout;
import dev.linewise.internal.output.FolderSink;
import dev.linewise.internal.output.GroupFiles;
import dev.linewise.internal.plan.Headers;
import dev.linewise.internal.plan.Index;
import dev.linewise.internal.plan.Planner;
import dev.linewise.internal.plan.ScanRunner;
import dev.linewise.internal.read.Coverage;
import dev.linewise.internal.read.Pipeline;
import dev.linewise.internal.read.RowSink;
import dev.linewise.internal.read.Rows;
import dev.linewise.internal.read.Selection;
import dev.linewise.internal.stats.Aggregator;
import dev.linewise.internal.stats.StatsQuery;
import dev.linewise.internal.stats.StatsResult;
import dev.linewise.internal.storage.Storage;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Reads on this process's threads, each byte once. */
public final class LocalEngine implements Engine {
  private static final long PLANNED_AT_A_TIME = 16 << 20;

  private final CommandStorage stores;
  private final int threads;

  public LocalEngine(CommandStorage stores, int threads) {
    this.stores = stores;
    this.threads = threads;
  }

  @Override
  public Storage store() {
    return stores;
  }

  @Override
  public Planner planner(List<InputFile> files) {
    return new Planner(ScanRunner.onThreads(threads), threads, file -> PLANNED_AT_A_TIME);
  }

  @Override
  public List<Mark> count(List<InputFile> files, Consumer<BadRecord> skipped) {
    Map<InputFile, Mark> ends = new ConcurrentHashMap<>();
    RowSink counter =
        new RowSink() {
          @Override
          public void accept(Rows rows) {}

          @Override
          public void endOfFile(InputFile file, Mark end) {
            ends.put(file, end);
          }
        };
    pipeline(files, Selection.counting(), skipped).run(() -> counter);
    return files.stream().map(file -> requireNonNull(ends.get(file))).toList();
  }

  @Override
  public StatsResult stats(List<InputFile> files, StatsQuery query, Consumer<BadRecord> skipped) {
    List<Aggregator> parts =
        pipeline(files, query.selection(), skipped).run(() -> new Aggregator(query));
    Aggregator whole = parts.remove(0);
    // A part's memory is free as soon as it is merged.
    while (!parts.isEmpty()) {
      whole.merge(parts.remove(0));
    }
    return whole.result();
  }

  @Override
  public void check(List<InputFile> files, Consumer<BadRecord> skipped) {
    read(files, Selection.of(List.of()), () -> rows -> {}, skipped);
  }

  @Override
  public void write(
      List<InputFile> files,
      Selection selection,
      FolderLayout layout,
      String folder,
      Consumer<BadRecord> skipped) {
    try {
      OutputFolder.write(
          stores,
          folder,
          staged -> {
            try (GroupFiles groups = new GroupFiles(staged, "part", layout)) {
              read(files, selection, () -> new FolderSink(layout, groups), skipped);
              groups.finish();
            }
          });
    } catch (UncheckedIOException e) {
      throw new DataException(folder, requireNonNull(e.getCause()));
    }
  }

  @Override
  public long progress(List<InputFile> files) {
    return files.stream().mapToLong(InputFile::bytesRead).sum();
  }

  /** Gives the selected records to a sink per thread. */
  public void read(
      List<InputFile> files,
      Selection selection,
      Supplier<RowSink> sinks,
      Consumer<BadRecord> skipped) {
    List<Covered> parts =
        pipeline(files, selection, skipped)
            .run(() -> new Covered(sinks.get(), new Coverage(selection)));
    Coverage whole = new Coverage(selection);
    for (Covered part : parts) {
      whole.merge(part.coverage);
    }
    if (selection.hasAllLines()) {
      whole.check();
    } else {
      FieldSearch.settle(whole, files, selection.onAllLines(), threads);
    }
  }

  private Pipeline pipeline(
      List<InputFile> files, Selection selection, Consumer<BadRecord> skipped) {
    Headers.check(files, selection, threads);
    return new Pipeline(files, selection)
        .threads(threads)
        .onSkipped(skipped)
        .startingAt(file -> Index.before(file, selection.firstLine()));
  }

  private record Covered(RowSink sink, Coverage coverage) implements RowSink {
    @Override
    public void accept(Rows rows) {
      sink.accept(rows);
      coverage.accept(rows);
    }

    @Override
    public boolean ordered() {
      return sink.ordered();
    }

    @Override
    public void commit() {
      sink.commit();
    }

    @Override
    public void endOfFile(InputFile file, Mark end) {
      sink.endOfFile(file, end);
      coverage.endOfFile(file, end);
    }
  }
}
