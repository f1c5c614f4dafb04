package dev.linewise.spark.internal.files;

import dev.linewise.internal.column.FieldNames;
import dev.linewise.internal.query.input.InputFile;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/**
 * The files of a table at one time.
 *
 * @param folderColumns the columns that folders named {@code key=value} give
 * @param added those of them that a table has even if its schema does not name them
 */
public record Listing(List<ListedFile> files, StructType folderColumns, List<StructField> added) {
  /** The driver's threads for headers, indexes and block locations, which mostly wait. */
  public static final int THREADS = 16;

  /** The index of the folder column that a table's column stands for; -1 if there is none. */
  public int indexOf(String column) {
    return FieldNames.indexOf(List.of(folderColumns.fieldNames()), column);
  }

  /** A schema, and after it the folder columns that it lacks. */
  public StructType addTo(StructType schema) {
    StructType whole = schema;
    for (StructField column : added) {
      if (FieldNames.indexOf(List.of(schema.fieldNames()), column.name()) < 0) {
        whole = whole.add(column);
      }
    }
    return whole;
  }

  /** A schema in which each column that is also a folder column is that one. */
  public StructType withFolderTypes(StructType schema) {
    return new StructType(
        Arrays.stream(schema.fields())
            .map(
                column ->
                    indexOf(column.name()) < 0
                        ? column
                        : folderColumns.apply(indexOf(column.name())))
            .toArray(StructField[]::new));
  }

  public List<InputFile> inputs() {
    return files.stream().map(ListedFile::input).toList();
  }
}
