package dev.linewise.spark.internal.port;

import dev.linewise.internal.column.FieldNames;
import dev.linewise.internal.query.Field;
import dev.linewise.spark.internal.port.SparkFormat.Mode;
import dev.linewise.spark.internal.value.Types;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * What a query of a ported job takes from each record.
 *
 * @param data the columns that the files hold
 * @param parsed those that are converted, and so checked
 * @param read the names of the columns that it gives: some of those, and the two that tell of a bad
 *     record
 */
public record PortedQuery(
    SparkFormat format, Mode mode, StructType data, StructType parsed, List<String> read)
    implements Serializable {

  /** {@code output} is what Spark asks of a table with this schema. */
  public static PortedQuery of(
      Port port, StructType schema, StructType folderColumns, StructType output) {
    StructType all = port.data(schema, folderColumns);
    SparkFormat format = port.format();
    StructType data = format.withoutCorruptColumn(all).asNullable();
    List<String> held = List.of(all.fieldNames());
    List<String> read =
        Arrays.stream(output.fieldNames())
            .filter(name -> held.contains(name) || name.equals(FieldNames.ERROR))
            .filter(name -> FieldNames.indexOf(List.of(folderColumns.fieldNames()), name) < 0)
            .toList();
    // A query that looks only for bad records means those of any column.
    boolean checksAll =
        (read.contains(FieldNames.ERROR) && !held.contains(FieldNames.ERROR))
            || read.equals(List.of(format.corruptColumn()));
    List<StructField> parsed = new ArrayList<>();
    for (StructField column : data.fields()) {
      if (checksAll || read.contains(column.name())) {
        parsed.add(column);
      }
    }
    return new PortedQuery(
        format,
        port.mode(schema, output),
        data,
        new StructType(parsed.toArray(new StructField[0])),
        read);
  }

  /** What core is asked for: each parsed column, or else the whole record, or nothing. */
  public List<Field> fields() {
    if (!format.converts(parsed)) {
      return List.of();
    }
    if (format.readsWholeRecords()) {
      return List.of(
          Field.typed(
              Field.RECORD.ref(), Types.toCore(DataTypes.createStructField("", parsed, true))));
    }
    return Arrays.stream(parsed.fields())
        .map(
            column ->
                Field.typed(
                    new Field.Named(format.source(data, column.name())), Types.toCore(column)))
        .toList();
  }

  /** The name by which core can compare a column as Spark would; null if it cannot. */
  public @Nullable String comparedAs(String column, Object value, boolean ordered) {
    boolean safe =
        parsed.getFieldIndex(column).isDefined()
            && format.converts(parsed)
            && format.compares(value, ordered);
    return safe ? format.source(data, column) : null;
  }
}
