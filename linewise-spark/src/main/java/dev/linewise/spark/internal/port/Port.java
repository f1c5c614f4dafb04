package dev.linewise.spark.internal.port;

import dev.linewise.internal.column.FieldNames;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * A table that stands for one of Spark's own.
 *
 * @param inferred the columns of its files, if they were inferred
 */
public record Port(SparkFormat format, @Nullable StructType inferred) implements Serializable {

  /** The columns that the files hold, in their order. A given schema may name folders anywhere. */
  public StructType data(StructType schema, StructType folderColumns) {
    List<String> folders = List.of(folderColumns.fieldNames());
    return inferred != null
        ? inferred
        : new StructType(
            Arrays.stream(schema.fields())
                .filter(column -> FieldNames.indexOf(folders, column.name()) < 0)
                .toArray(StructField[]::new));
  }

  /**
   * What a query does with bad records. Without {@code mode} they become rows only if the job shows
   * that it looks for them: it has a corrupt-record column, or reads the one that was inferred.
   */
  public SparkFormat.Mode mode(StructType schema, StructType read) {
    SparkFormat.Mode given = format.mode();
    if (given != null) {
      return given;
    }
    StructType columns = inferred == null || format.namesCorruptColumn() ? schema : read;
    return columns.getFieldIndex(format.corruptColumn()).isDefined()
        ? SparkFormat.Mode.PERMISSIVE
        : SparkFormat.Mode.FAILFAST;
  }
}
