package dev.linewise.cli.columns;

import dev.linewise.DataException;
import dev.linewise.Option;
import dev.linewise.internal.column.FieldNames;
import dev.linewise.internal.column.OnError;
import dev.linewise.internal.exec.plan.Parallel;
import dev.linewise.internal.format.Fields;
import dev.linewise.internal.query.Binder;
import dev.linewise.internal.query.BuiltInColumn;
import dev.linewise.internal.query.FieldSource;
import dev.linewise.internal.query.Query;
import dev.linewise.internal.query.input.InputFile;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The columns that {@code cat} prints unless told: enough to show all of every file. */
final class DefaultColumns {
  private DefaultColumns() {}

  /** The positions that come first. */
  static List<String> positions(List<InputFile> files) {
    return files.size() > 1 ? List.of(FieldNames.FILE, FieldNames.LINE) : List.of(FieldNames.LINE);
  }

  /** The columns that show a bad record, if any are kept. */
  static List<String> ofBadRecords(List<InputFile> files) {
    for (InputFile file : files) {
      if (OnError.of(file.options()) == OnError.KEEP) {
        return List.of(FieldNames.TEXT, FieldNames.ERROR);
      }
    }
    return List.of();
  }

  static Query of(List<InputFile> files, int threads) {
    return union(
        positions(files),
        files,
        Parallel.mapFiles(files, threads, DefaultColumns::fields),
        ofBadRecords(files));
  }

  /** The fields that each file has, between some columns. */
  static Query union(
      List<String> first, List<InputFile> files, List<List<String>> fields, List<String> last) {
    Set<String> columns = new LinkedHashSet<>(first);
    // A file with the options and fields of the one before it adds nothing.
    List<Integer> distinct = new ArrayList<>();
    for (int i = 0; i < files.size(); i++) {
      if (i == 0
          || !fields.get(i).equals(fields.get(i - 1))
          || !files.get(i).options().equals(files.get(i - 1).options())) {
        distinct.add(i);
      }
    }

    for (int i : distinct) {
      InputFile file = files.get(i);
      columns.addAll(file.options().mappedFields());
      if (!columns.containsAll(fields.get(i))) {
        // A column already there may stand for a field, as City does for city.
        Set<String> shown = new HashSet<>();
        for (String column : columns) {
          FieldSource source = Binder.find(file, column);
          if (source instanceof FieldSource.Own own) {
            shown.add(own.name());
          } else if (source instanceof BuiltInColumn builtIn) {
            shown.add(builtIn.columnName());
          }
        }
        fields.get(i).stream().filter(field -> !shown.contains(field)).forEach(columns::add);
      }
      if (hidesAField(file, fields.get(i))) {
        columns.add(FieldNames.TEXT);
      }
    }
    columns.addAll(last);
    Query query = Query.of(List.copyOf(columns));
    columns.removeAll(FieldNames.BUILT_IN);
    for (int i : distinct) {
      Set<String> lacking = new HashSet<>(columns);
      fields.get(i).forEach(lacking::remove);
      files.get(i).options().mappedFields().forEach(lacking::remove);
      if (!lacking.isEmpty()) {
        return query.withDepth(Query.Depth.ANY_FIELDS);
      }
    }
    return query;
  }

  /** Whether {@code field.NAME} gives the name of one field to another, and leaves it none. */
  private static boolean hidesAField(InputFile file, List<String> fields) {
    List<String> mapped = file.options().mappedFields();
    List<String> sources = mapped.stream().map(file.options()::sourceOf).toList();
    return !mapped.isEmpty()
        && fields.stream().anyMatch(field -> mapped.contains(field) && !sources.contains(field));
  }

  static List<String> fields(InputFile file) {
    try {
      Fields fields = file.fields();
      String exploded = file.options().text(Option.EXPLODE);
      if (exploded != null && fields.arePerRecord()) {
        return List.of(exploded);
      }
      return fields.names().isEmpty() && !fields.areOfEmptyFile()
          ? List.of(FieldNames.TEXT)
          : fields.names();
    } catch (DataException e) {
      if (file.isPipe()) {
        throw e;
      }
      // Reading meets this again, after any error in an earlier file.
      return List.of();
    }
  }
}
