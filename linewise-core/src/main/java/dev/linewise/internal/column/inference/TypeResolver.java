package dev.linewise.internal.column.inference;

import static java.util.Objects.requireNonNull;

import dev.linewise.internal.column.FieldNames;
import dev.linewise.internal.column.value.Schema;
import dev.linewise.internal.column.value.Type;
import dev.linewise.internal.problem.Problem;
import dev.linewise.internal.problem.Texts;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns {@link Evidence} into types. Values that share no other type are strings. */
public class TypeResolver {
  /**
   * A flat field, for people.
   *
   * @param path what selects it
   * @param example its first value; null if it never had one
   * @param remark why it is a string though some values are not; null if there is nothing to say
   */
  public record Leaf(String path, Type type, @Nullable String example, @Nullable Problem remark) {}

  private @Nullable Problem doubt;

  /** Why some type that this has given is not sure; null if all are. */
  public final @Nullable Problem doubt() {
    return doubt;
  }

  /**
   * The fields of a record. One that is no object or element, or an element's own text, is the
   * field that has the name of the text.
   */
  public Map<String, Evidence> fieldsOf(Evidence record) {
    Map<String, Evidence> fields = membersOf(record);
    Evidence text = fields.get(record.rules.policy().textName());
    if (text != null && hasElements(record)) {
      // As a path, this gives all the text inside. Evidence of two kinds makes a string.
      text.isObject = true;
    }
    return fields;
  }

  /** The type of a field; null if it is to be left out. */
  public final @Nullable Type typeOf(String name, Evidence field) {
    Type one = typeOfOne(name, field);
    return one != null && field.repeats && field.isXml ? Type.array(one, true) : one;
  }

  /** Every flat field below a record, in the order they were first met. */
  public final List<Leaf> leavesOf(Evidence record) {
    List<Leaf> leaves = new ArrayList<>();
    fieldsOf(record)
        .forEach(
            (name, field) ->
                addLeaves(
                    record.isObject || record.isXml ? FieldNames.ownField(name) : name,
                    field,
                    leaves));
    return leaves;
  }

  protected final void noteDoubt(Problem problem) {
    doubt = doubt != null ? doubt : problem;
  }

  protected Map<String, Evidence> membersOf(Evidence parent) {
    Map<String, Evidence> fields = new LinkedHashMap<>(parent.members);
    if (parent.flat.example() != null || parent.elements != null) {
      Evidence own = new Evidence(parent.rules);
      own.flat = parent.flat;
      own.elements = parent.elements;
      own.isObject = parent.isObject;
      own.members.putAll(parent.isObject ? parent.members : Map.of());
      fields.put(parent.rules.policy().textName(), own);
    }
    return fields;
  }

  /** The type of an object or an element that has these members; null to leave it out. */
  protected @Nullable Type structOf(String name, Evidence parent, Map<String, Evidence> members) {
    Schema schema = schemaOf(members);
    return schema.fields().isEmpty() ? Type.STRING : Type.struct(schema);
  }

  public Schema schemaOf(Map<String, Evidence> members) {
    List<Schema.Field> fields = new ArrayList<>();
    members.forEach(
        (name, member) -> {
          Type type = typeOf(name, member);
          if (type != null) {
            fields.add(new Schema.Field(name, type));
          }
        });
    return new Schema(fields);
  }

  private static boolean hasElements(Evidence parent) {
    return parent.members.values().stream().anyMatch(member -> member.isXml);
  }

  private void addLeaves(String name, Evidence field, List<Leaf> leaves) {
    String path = field.repeats && field.isXml ? name + "[*]" : name;
    Type type = requireNonNull(typeOfOne(name, field));
    if (type.kind() == Type.Kind.ARRAY) {
      addLeaves(path.replaceFirst("^\\.$", "") + "[*]", requireNonNull(field.elements), leaves);
    } else if (type.kind() == Type.Kind.STRUCT) {
      if (field.flat.example() != null) {
        leaves.add(leaf(path, hasElements(field) ? Type.STRING : field.flat.type(), field));
      }
      String prefix = path + (field.isXml ? "/" : ".");
      field.members.forEach((key, member) -> addLeaves(prefix + key, member, leaves));
    } else {
      leaves.add(leaf(path, type, field));
    }
  }

  private static Leaf leaf(String path, Type type, Evidence field) {
    String outlier = field.flat.outlier();
    Problem remark =
        outlier == null
            ? field.flat.doubt()
            : Problem.of(
                Problem.Rule.TYPE,
                Texts.quoted(outlier) + " makes it a STRING",
                "set {missing} if that means no value");
    return new Leaf(
        path, type, field.flat.example(), remark == null ? null : remark.in(path, null));
  }

  private @Nullable Type typeOfOne(String name, Evidence field) {
    if (field.isXml && !field.members.isEmpty()) {
      return structOf(name, field, membersOf(field));
    }
    boolean flat = field.flat.example() != null;
    if (field.elements != null) {
      return flat || field.isObject ? Type.STRING : listOf(name, field.elements, false);
    }
    if (!field.isObject) {
      Problem unsure = field.flat.doubt();
      if (unsure != null) {
        noteDoubt(unsure.in(name, null));
      }
      return field.flat.type();
    }
    if (flat) {
      return Type.STRING;
    }
    return field.mapValues != null || field.hasTooManyKeys(false)
        ? listOf(name, field.becomeMap(), true)
        : structOf(name, field, field.members);
  }

  private @Nullable Type listOf(String name, Evidence values, boolean map) {
    Type type = typeOfOne(name, values);
    return type == null ? null : map ? Type.map(Type.STRING, type, true) : Type.array(type, true);
  }
}
