package dev.linewise.cli.columns;

import dev.linewise.LinewiseException;
import dev.linewise.internal.column.FieldNames;
import dev.linewise.internal.exec.Scan;
import dev.linewise.internal.exec.TopRows;
import dev.linewise.internal.query.Binder;
import dev.linewise.internal.query.FieldSource;
import dev.linewise.internal.query.Query;
import dev.linewise.internal.query.input.InputFile;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A field or a built-in column that is wanted.
 *
 * @param source as a query asks for it
 * @param name that of its column
 * @param named false if {@code *} stands for it
 */
record Pick(String source, String name, boolean named) {
  /** Stands for all the members of each record, which are read as one struct. */
  static final Pick MEMBERS = new Pick(".", "", false);

  private static final Pattern RENAMING = Pattern.compile("(?is)(.*\\S)\\s+as\\s+(\\S.*)");

  boolean isBuiltIn() {
    return FieldNames.BUILT_IN.contains(source);
  }

  /** Reads a name, or {@code FIELD as NAME} unless all of that is a field. */
  static Pick parse(String text, List<InputFile> files) {
    Matcher parts = text.indexOf(' ') < 0 ? null : RENAMING.matcher(text);
    if (parts == null || !parts.matches() || isField(text, parts.group(1), files)) {
      return new Pick(text, text, true);
    }
    return new Pick(parts.group(1), parts.group(2), true);
  }

  /** A JSON key is looked for below a file's top only if that does not show the field to rename. */
  private static boolean isField(String whole, String renamed, List<InputFile> files) {
    List<InputFile> unsure = new ArrayList<>();
    boolean showsRenamed = FieldNames.BUILT_IN.contains(renamed);
    for (InputFile file : files) {
      if (!file.fields().arePerRecord()) {
        if (Binder.find(file, whole) != FieldSource.Absent.FIELD) {
          return true;
        }
      } else if (!showsRenamed || unsure.isEmpty()) {
        if (showsAtTop(file, whole)) {
          return true;
        }
        showsRenamed = showsRenamed || showsAtTop(file, renamed);
        unsure.add(file);
      }
    }
    unsure.removeIf(InputFile::isPipe);
    if (showsRenamed || unsure.isEmpty()) {
      return false;
    }
    try {
      new Scan(unsure, Query.of(List.of(whole)), 1).checkNames();
      return true;
    } catch (LinewiseException noRecordHasIt) {
      return false;
    }
  }

  private static boolean showsAtTop(InputFile file, String field) {
    return TopRows.anyMatch(file, Query.of(List.of(field)), rows -> rows.column(0).met);
  }
}
