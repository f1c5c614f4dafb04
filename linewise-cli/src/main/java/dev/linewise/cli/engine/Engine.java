package dev.linewise.cli.engine;

import dev.linewise.BadRecord;
import dev.linewise.internal.format.Mark;
import dev.linewise.internal.input.InputFile;
import dev.linewise.internal.output.FolderLayout;
import dev.linewise.internal.plan.Planner;
import dev.linewise.internal.read.Selection;
import dev.linewise.internal.stats.StatsQuery;
import dev.linewise.internal.stats.StatsResult;
import dev.linewise.internal.storage.Storage;
import java.util.List;
import java.util.function.Consumer;

/**
 * Does the reading for the commands, which do the printing. A method that reads records gives those
 * it skips to a listener in file order, and fails if no record had a field that was asked for.
 */
public interface Engine {
  /** Where this engine finds files. */
  Storage store();

  Planner planner(List<InputFile> files);

  /** What each file's data holds in all. */
  List<Mark> count(List<InputFile> files, Consumer<BadRecord> skipped);

  StatsResult stats(List<InputFile> files, StatsQuery query, Consumer<BadRecord> skipped);

  /** Reads whole records, only to find the bad ones. */
  void check(List<InputFile> files, Consumer<BadRecord> skipped);

  /** Writes a folder, which must be new, and which has its name only once it is complete. */
  void write(
      List<InputFile> files,
      Selection selection,
      FolderLayout layout,
      String folder,
      Consumer<BadRecord> skipped);

  /** How many bytes of these files have been dealt with. Any thread may ask. */
  long progress(List<InputFile> files);
}
