package dev.linewise.spark.internal.scan;

import dev.linewise.internal.column.FieldNames;
import dev.linewise.internal.query.BoundQuery;
import dev.linewise.internal.query.Query;
import dev.linewise.internal.query.input.InputFile;
import dev.linewise.spark.internal.value.Types;
import java.io.Serializable;
import java.util.List;
import org.apache.spark.sql.types.StructField;

/**
 * A column of the table, and where its values are found.
 *
 * @param source the name that core is asked for
 * @param exact whether another column's source differs only in case, so that neither may stand in
 *     for the other
 */
public record TableColumn(StructField column, String source, boolean exact)
    implements Serializable {
  /** No file has this field, so it is missing from every record. */
  private static final String NOWHERE = "\0nowhere";

  public boolean isBuiltIn() {
    return FieldNames.BUILT_IN.contains(source);
  }

  /** The name to select in a file. */
  public String nameIn(InputFile file) {
    List<String> mapped = file.options().mappedFields();
    int index = exact ? mapped.indexOf(source) : FieldNames.indexOf(mapped, source);
    if (index >= 0) {
      return mapped.get(index);
    }
    boolean lacks =
        exact && !file.fields().arePerRecord() && !file.fields().names().contains(source);
    return lacks ? NOWHERE : source;
  }

  /** The same, with what makes core give a nested column its nodes. */
  String selectedIn(InputFile file) {
    return Types.isNested(column.dataType()) ? Query.nodesOf(nameIn(file)) : nameIn(file);
  }

  /** Whether a file has this field, or has records that could. */
  public boolean isIn(InputFile file) {
    return BoundQuery.find(file, nameIn(file)) != null;
  }

  /** The built-in column or field that it stands for in a file. */
  String meaningIn(InputFile file) {
    return file.options().sourceOf(nameIn(file));
  }
}
