package dev.linewise.spark.internal.port;

import dev.linewise.internal.column.FieldNames;
import dev.linewise.internal.column.inference.Evidence;
import dev.linewise.internal.column.inference.TypeResolver;
import dev.linewise.internal.column.value.Schema;
import dev.linewise.internal.column.value.Type;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The nested types that Spark would infer. It has a doubt wherever Spark might find others. */
public final class SparkTypes extends TypeResolver {
  private final boolean sorted;

  public SparkTypes(SparkValues rules) {
    sorted = !(rules instanceof CsvCells);
  }

  @Override
  public Map<String, Evidence> fieldsOf(Evidence record) {
    return membersOf(record);
  }

  @Override
  public Schema schemaOf(Map<String, Evidence> members) {
    return super.schemaOf(sorted ? new TreeMap<>(members) : members);
  }

  @Override
  protected Map<String, Evidence> membersOf(Evidence parent) {
    Set<String> names = parent.members().keySet();
    // Spark makes an array of a text that elements cut into parts, and joins elements whose names
    // differ only in case. A JSON record that is no object is bad.
    boolean differs =
        parent.isXml()
            ? has(parent, SparkCandidates.Seen.TEXT_AND_ELEMENTS)
                || names.stream().map(FieldNames::folded).distinct().count() < names.size()
            : parent.flat().example() != null || parent.hasArrays();
    if (differs) {
      noteDoubt(SparkValues.UNSURE);
    }
    return parent.isXml() ? super.membersOf(parent) : parent.members();
  }

  @Override
  protected @Nullable Type structOf(String name, Evidence parent, Map<String, Evidence> members) {
    // Spark joins a text to a struct only if that already has a text of its own.
    if (has(parent, SparkCandidates.Seen.ONLY_TEXT)
        && has(parent, SparkCandidates.Seen.ONLY_PARTS)) {
      if (!has(parent, SparkCandidates.Seen.TEXT_AND_PARTS)) {
        return Type.STRING;
      }
      noteDoubt(SparkValues.UNSURE);
    }
    Schema schema = schemaOf(members);
    return schema.fields().isEmpty() ? null : Type.struct(schema);
  }

  private static boolean has(Evidence field, SparkCandidates.Seen what) {
    return ((SparkCandidates) field.flat()).has(what);
  }
}
