package dev.linewise.spark.internal.table;

import dev.linewise.DataException;
import dev.linewise.internal.exec.split.Split;
import dev.linewise.internal.exec.split.SplitReader;
import dev.linewise.internal.query.Field;
import dev.linewise.internal.query.Query;
import dev.linewise.internal.query.Rows;
import dev.linewise.internal.query.input.InputFile;
import dev.linewise.spark.internal.files.ListedFile;
import dev.linewise.spark.internal.files.Listing;
import dev.linewise.spark.internal.scan.TableColumn;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Finds the columns for which files have both a folder and a field. The field wins, since a folder
 * often holds less: {@code time=2027-01-31} above the exact times of that day.
 */
final class ShadowedFolders {
  private ShadowedFolders() {}

  /** Judges by the top of one file, if possible of one that the query reads anyway. */
  static Set<String> find(Listing listing, List<ListedFile> kept, Collection<TableColumn> fields) {
    List<TableColumn> doubtful =
        fields.stream()
            .filter(field -> !field.isBuiltIn() && listing.indexOf(field.column().name()) >= 0)
            .toList();
    if (doubtful.isEmpty()) {
      return Set.of();
    }
    InputFile file = (kept.isEmpty() ? listing.files() : kept).get(0).input();
    Set<String> shadowed = new HashSet<>();
    for (TableColumn field : doubtful) {
      if (isAtTop(field, file)) {
        shadowed.add(field.column().name());
      }
    }
    return shadowed;
  }

  private static boolean isAtTop(TableColumn field, InputFile file) {
    try {
      if (!file.fields().arePerRecord()) {
        return field.isIn(file);
      }
      Query query =
          Query.ofFields(List.of(new Field(field.source(), field.refIn(file), false, null, true)));
      try (SplitReader reader = new SplitReader(Split.whole(file), query, bad -> {})) {
        Rows rows = reader.next();
        return rows != null
            && IntStream.range(0, rows.batch().size())
                .anyMatch(row -> !rows.batch().isRejected(row) && !rows.column(0).isMissing(row));
      }
    } catch (DataException e) {
      // The query reports the failure if it reads this file.
      return false;
    }
  }
}
