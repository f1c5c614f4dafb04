package dev.linewise.internal.exec;

import dev.linewise.DataException;
import dev.linewise.internal.exec.plan.Parallel;
import dev.linewise.internal.format.Fields;
import dev.linewise.internal.query.Binder;
import dev.linewise.internal.query.Field;
import dev.linewise.internal.query.Query;
import dev.linewise.internal.query.input.InputFile;
import java.util.List;

/** Checks field names against the headers of all files, before a row of any is read. */
final class Headers {
  private Headers() {}

  /**
   * Throws for the first file that lacks a field. Any other failure is left for reading to meet.
   */
  static void check(List<InputFile> files, Query query, int threads) {
    for (int i = 0; files.size() > 1 && i < files.size(); i++) {
      if (namesAField(files.get(i), query)) {
        Parallel.mapFiles(files, threads, file -> check(file, query.requiredIn(file)));
        return;
      }
    }
  }

  private static boolean namesAField(InputFile file, Query query) {
    for (Field.Ref ref : query.requiredIn(file)) {
      if (!(ref instanceof Field.Unnamed) && Binder.builtIn(file, ref) == null) {
        return true;
      }
    }
    return false;
  }

  /** Returns whether the file has a header to check. */
  private static boolean check(InputFile file, List<Field.Ref> refs) {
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
    for (Field.Ref ref : refs) {
      Binder.require(file, ref);
    }
    return true;
  }
}
