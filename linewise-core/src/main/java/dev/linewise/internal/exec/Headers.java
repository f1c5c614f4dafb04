package dev.linewise.internal.exec;

import dev.linewise.DataException;
import dev.linewise.internal.column.FieldNames;
import dev.linewise.internal.exec.plan.Parallel;
import dev.linewise.internal.format.Fields;
import dev.linewise.internal.query.BoundQuery;
import dev.linewise.internal.query.Query;
import dev.linewise.internal.query.input.InputFile;
import java.util.List;

/** Checks field names against the headers of all files, before a row of any is read. */
final class Headers {
  private Headers() {}

  /**
   * Throws for the first file that lacks a field. Any other failure is left for reading to meet.
   */
  static void check(List<InputFile> files, Query selection, int threads) {
    for (int i = 0; files.size() > 1 && i < files.size(); i++) {
      if (namesAField(selection.requiredIn(files.get(i)))) {
        Parallel.mapFiles(files, threads, file -> check(file, selection.requiredIn(file)));
        return;
      }
    }
  }

  private static boolean namesAField(List<String> names) {
    for (String name : names) {
      if (!FieldNames.BUILT_IN.contains(name) && !name.equals(Query.DEFAULT_VALUE)) {
        return true;
      }
    }
    return false;
  }

  /** Returns whether the file has a header to check. */
  private static boolean check(InputFile file, List<String> names) {
    // A pipe's writer may be waiting for an earlier one to be read.
    Fields byOptions = file.format().fields(file.options());
    if (file.isPipe() || (byOptions != null && byOptions.arePerRecord())) {
      return false;
    }
    try {
      file.fields();
    } catch (DataException e) {
      return false;
    }
    for (String name : names) {
      BoundQuery.require(file, name);
    }
    return true;
  }
}
