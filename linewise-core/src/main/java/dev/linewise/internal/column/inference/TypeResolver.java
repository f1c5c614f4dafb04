package dev.linewise.internal.column.inference;

import static java.util.Objects.requireNonNull;

import dev.linewise.internal.column.FieldNames;
import dev.linewise.internal.column.value.Schema;
import dev.linewise.internal.column.value.Type;
import dev.linewise.internal.column.value.Typing;
import dev.linewise.internal.problem.Texts;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Turns {@link Evidence} into types. Values that share no other type are strings. */
public final class TypeResolver {
  /**
   * A flat field, for people.
   *
   * @param path what selects it
   * @param example its first value; null if it never had one
   * @param remark why it is a string though some values are not; null if there is nothing to say
   */
  public record Leaf(String path, Type type, @Nullable String example, @Nullable String remark) {}

  private final Typing typing;
  private @Nullable String doubt;

  public TypeResolver(Typing typing) {
    this.typing = typing;
  }

  /** Why some type that this has given is not sure; null if all are. */
  public @Nullable String doubt() {
    return doubt;
  }

  /**
   * The fields of a record. One that is no object or element, or an element's own text, is the
   * field that has the name of the text.
   */
  public Map<String, Evidence> fieldsOf(Evidence record) {
    Map<String, Evidence> fields = membersOf(record);
    Evidence text = fields.get(typing.textName());
    if (text != null && typing.isExact() && hasElements(record)) {
      // As a path, this gives all the text inside. Evidence of two kinds makes a string.
      text.isObject = true;
    }
    return fields;
  }

  private static boolean hasElements(Evidence parent) {
    return parent.members.values().stream().anyMatch(member -> member.isXml);
  }

  private Map<String, Evidence> membersOf(Evidence record) {
    Map<String, Evidence> fields = new LinkedHashMap<>(record.members);
    if ((record.forms & Evidence.TEXT_AND_ELEMENTS) != 0) {
      doubt = "Spark makes an array of text that elements cut into parts";
    }
    if (record.isXml
        && !typing.isExact()
        && fields.keySet().stream().map(FieldNames::folded).distinct().count() < fields.size()) {
      doubt = "Spark joins elements whose names differ only in case";
    }
    boolean bare = record.flat.example() != null || record.elements != null;
    if (bare && !record.isXml && !typing.isExact()) {
      doubt = "some records are no objects";
    } else if (bare) {
      Evidence own = new Evidence();
      own.flat = record.flat;
      own.elements = record.elements;
      own.isObject = record.isObject;
      own.members.putAll(record.isObject ? record.members : Map.of());
      fields.put(typing.textName(), own);
    }
    return fields;
  }

  /** The schema of a record, whose fields are sorted by name if Spark would. */
  public Schema schemaOf(Evidence record) {
    return schemaOf(fieldsOf(record));
  }

  /** The type of a field; null if Spark would leave it out, as it does objects with no members. */
  public @Nullable Type typeOf(String name, Evidence field) {
    Type one = typeOfOne(name, field);
    return one != null && field.repeats ? Type.array(one, true) : one;
  }

  /** Every flat field below a record, in the order they were first met. */
  public List<Leaf> leavesOf(Evidence record) {
    List<Leaf> leaves = new ArrayList<>();
    for (Map.Entry<String, Evidence> field : fieldsOf(record).entrySet()) {
      String name = field.getKey();
      addLeaves(
          record.isObject || record.isXml ? FieldNames.ownField(name) : name,
          field.getValue(),
          leaves);
    }
    return leaves;
  }

  private void addLeaves(String name, Evidence field, List<Leaf> leaves) {
    String path = field.repeats ? name + "[*]" : name;
    Type type = requireNonNull(typeOfOne(name, field));
    if (type.kind() == Type.Kind.ARRAY) {
      addLeaves(path.replaceFirst("^\\.$", "") + "[*]", requireNonNull(field.elements), leaves);
    } else if (type.kind() == Type.Kind.STRUCT) {
      if (field.flat.example() != null) {
        leaves.add(leaf(path, hasElements(field) ? Type.STRING : field.flat.type(typing), field));
      }
      String prefix = path + (field.isXml ? "/" : ".");
      field.members.forEach((key, member) -> addLeaves(prefix + key, member, leaves));
    } else {
      leaves.add(leaf(path, type, field));
    }
  }

  private Leaf leaf(String path, Type type, Evidence field) {
    String outlier = field.flat.outlier();
    String remark =
        outlier == null
            ? field.flat.doubt(typing)
            : Texts.quoted(outlier) + " makes it a STRING; set missing if that means no value";
    return new Leaf(path, type, field.flat.example(), remark);
  }

  private Schema schemaOf(Map<String, Evidence> members) {
    boolean sorted = !typing.isExact() && typing.rules() != Typing.Rules.SPARK_CSV;
    List<Schema.Field> fields = new ArrayList<>();
    (sorted ? new TreeMap<>(members) : members)
        .forEach(
            (name, member) -> {
              Type type = typeOf(name, member);
              if (type != null) {
                fields.add(new Schema.Field(name, type));
              }
            });
    return new Schema(fields);
  }

  private @Nullable Type typeOfOne(String name, Evidence field) {
    if (field.isXml && !field.members.isEmpty()) {
      // Spark joins a text to a struct only if that already has a text of its own.
      int clash = Evidence.ONLY_TEXT | Evidence.ONLY_PARTS;
      if (field.forms == clash) {
        return Type.STRING;
      }
      if ((field.forms & clash) == clash) {
        doubt = "Spark's type for " + Texts.quoted(name) + " depends on the order of the records";
      }
      return Type.struct(schemaOf(membersOf(field)));
    }
    boolean flat = field.flat.example() != null;
    if (field.elements != null) {
      return flat || field.isObject ? Type.STRING : listOf(name, field.elements, false);
    }
    if (!field.isObject) {
      String unsure = field.flat.doubt(typing);
      doubt = doubt == null && unsure != null ? "in " + Texts.quoted(name) + ", " + unsure : doubt;
      return field.flat.type(typing);
    }
    if (flat) {
      return Type.STRING;
    }
    if (field.mapValues != null || field.hasTooManyKeys(typing)) {
      return listOf(name, field.becomeMap(), true);
    }
    Schema members = schemaOf(field.members);
    return !members.fields().isEmpty()
        ? Type.struct(members)
        : typing.isExact() ? Type.STRING : null;
  }

  private @Nullable Type listOf(String name, Evidence values, boolean map) {
    Type type = typeOfOne(name, values);
    return type == null ? null : map ? Type.map(Type.STRING, type, true) : Type.array(type, true);
  }
}
