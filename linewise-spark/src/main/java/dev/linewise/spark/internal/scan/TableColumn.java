package dev.linewise.spark.internal.scan;

import dev.linewise.internal.column.FieldNames;
import dev.linewise.internal.query.Binder;
import dev.linewise.internal.query.Field;
import dev.linewise.internal.query.FieldSource;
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

  public boolean isBuiltIn() {
    return FieldNames.BUILT_IN.contains(source);
  }

  /** What to ask of a file. */
  public Field.Ref refIn(InputFile file) {
    List<String> mapped = file.options().mappedFields();
    int index = exact ? mapped.indexOf(source) : FieldNames.indexOf(mapped, source);
    if (index >= 0) {
      return new Field.Named(mapped.get(index));
    }
    boolean lacks =
        exact && !file.fields().arePerRecord() && !file.fields().names().contains(source);
    return lacks ? Field.Unnamed.NOTHING : new Field.Named(source);
  }

  Field typedIn(InputFile file) {
    return Field.typed(refIn(file), Types.toCore(column));
  }

  /** Whether a file has this field, or has records that could. */
  public boolean isIn(InputFile file) {
    return Binder.find(file, refIn(file)) != FieldSource.Absent.FIELD;
  }

  /** Throws the error of a file that lacks this field. */
  void requireIn(InputFile file) {
    Binder.require(file, new Field.Named(source));
  }
}
