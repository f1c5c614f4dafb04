package dev.linewise.internal.plan;

import dev.linewise.DataException;
import dev.linewise.internal.format.FieldNames;
import dev.linewise.internal.format.Fields;
import dev.linewise.internal.input.InputFile;
import dev.linewise.internal.read.Projection;
import dev.linewise.internal.read.Selection;
import java.util.ArrayList;
import java.util.List;

/** Checks field names against the headers of all files, before a row of any is read. */
public final class Headers {
  private Headers() {}

  /** Throws for the first file that lacks a field. Any other fault is left for reading to meet. */
  public static void check(List<InputFile> files, Selection selection, int threads) {
    List<String> names = new ArrayList<>(selection.fields());
    names.removeAll(FieldNames.BUILT_IN);
    names.remove(Selection.DEFAULT_VALUE);
    if (files.size() > 1 && !names.isEmpty() && selection.depth() == Selection.Depth.FIELDS) {
      Parallel.map(files, threads, file -> check(file, names));
    }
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
      Projection.require(file, name);
    }
    return true;
  }
}
