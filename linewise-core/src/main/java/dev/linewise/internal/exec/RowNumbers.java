package dev.linewise.internal.exec;

import dev.linewise.internal.exec.plan.FilePlan;
import dev.linewise.internal.exec.plan.Planner;
import dev.linewise.internal.io.storage.Storage;
import dev.linewise.internal.query.BuiltInColumn;
import dev.linewise.internal.query.Query;
import dev.linewise.internal.query.input.InputFile;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Numbers records across files, for {@code _row}. All files but the last by path are counted. */
public final class RowNumbers {
  private RowNumbers() {}

  /**
   * Tells each file how many records precede it. Give it all files of a read, before any pruning.
   */
  public static void assign(List<InputFile> files, Planner planner) {
    List<InputFile> sorted = new ArrayList<>(files);
    sorted.sort(Comparator.comparing(file -> file.file().location(), Storage.PATH_ORDER));
    // They are counted in the given order, which a compressed tar file depends on.
    List<InputFile> counted = new ArrayList<>(files);
    counted.removeAll(sorted.subList(Math.max(0, sorted.size() - 1), sorted.size()));
    Map<InputFile, FilePlan> plans = new HashMap<>();
    planner.plans(counted).forEach(plan -> plans.put(plan.file(), plan));
    long records = 0;
    for (InputFile file : sorted) {
      file.setRowsBefore(records);
      FilePlan plan = plans.get(file);
      records += plan == null ? 0 : plan.orThrow().end().records();
    }
  }

  /** Whether the query reads {@code _row} in some file. */
  public static boolean areRead(List<InputFile> files, Query query) {
    for (InputFile file : files) {
      if (query.builtInsIn(file).contains(BuiltInColumn.ROW)) {
        return true;
      }
    }
    return false;
  }
}
