package dev.linewise.cli.engine;

import dev.linewise.BadRecord;
import dev.linewise.UsageException;
import dev.linewise.hadoop.internal.job.MapReduceEngine;
import dev.linewise.internal.format.Mark;
import dev.linewise.internal.input.InputFile;
import dev.linewise.internal.output.FolderLayout;
import dev.linewise.internal.plan.FilePlan;
import dev.linewise.internal.plan.Planner;
import dev.linewise.internal.read.Coverage;
import dev.linewise.internal.read.Selection;
import dev.linewise.internal.stats.StatsQuery;
import dev.linewise.internal.stats.StatsResult;
import dev.linewise.internal.storage.Storage;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Reads with MapReduce jobs, on Hadoop's local runner or on the user's cluster. */
public final class JobEngine implements Engine {
  private final CommandStorage stores;
  private final MapReduceEngine jobs;
  private volatile double done;

  public JobEngine(CommandStorage stores, Map<String, String> settings, int threads) {
    this.stores = stores;
    jobs = new MapReduceEngine(settings, threads);
    jobs.onProgress(part -> done = part);
  }

  @Override
  public Storage store() {
    return stores;
  }

  @Override
  public Planner planner(List<InputFile> files) {
    return jobs.planner();
  }

  @Override
  public List<Mark> count(List<InputFile> files, Consumer<BadRecord> skipped) {
    return jobs.count(noPipes(files), skipped).stream().map(FilePlan::end).toList();
  }

  @Override
  public StatsResult stats(List<InputFile> files, StatsQuery query, Consumer<BadRecord> skipped) {
    return jobs.stats(noPipes(files), query, skipped).result();
  }

  @Override
  public void check(List<InputFile> files, Consumer<BadRecord> skipped) {
    jobs.check(noPipes(files), Selection.of(List.of()), skipped).check();
  }

  @Override
  public void write(
      List<InputFile> files,
      Selection selection,
      FolderLayout layout,
      String folder,
      Consumer<BadRecord> skipped) {
    OutputFolder.write(
        stores,
        folder,
        staged -> {
          Coverage seen = jobs.write(noPipes(files), selection, layout, staged, skipped);
          if (selection.hasAllLines()) {
            seen.check();
          } else {
            FieldSearch.settle(
                seen, files, all -> seen.merge(jobs.check(all, selection.onAllLines(), bad -> {})));
          }
        });
  }

  @Override
  public long progress(List<InputFile> files) {
    return (long) (done * files.stream().mapToLong(InputFile::length).sum());
  }

  private static List<InputFile> noPipes(List<InputFile> files) {
    for (InputFile file : files) {
      if (file.isPipe()) {
        throw new UsageException(
            file.name() + ": tasks cannot read a pipe; save it as a file, or give --engine local");
      }
    }
    return files;
  }
}
