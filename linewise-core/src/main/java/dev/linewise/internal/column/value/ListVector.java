package dev.linewise.internal.column.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.linewise.internal.bytes.Words;
import dev.linewise.internal.column.Batch;
import dev.linewise.internal.column.Tree;
import dev.linewise.internal.column.ValueKind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Arrays or maps. Each entry is a run of the entries of {@link #values()} and, for a map, of {@link
 * #keys()}.
 */
public final class ListVector extends Vector {
  private final Vector values;
  private final @Nullable Vector keys;
  private final Nodes valueNodes = new Nodes();
  private final Nodes keyNodes = new Nodes();
  private int[] offsets = {0};
  private boolean[] nulls = {};

  ListVector(Schema.Field field) {
    super(field);
    List<Schema.Field> members = field.type().members().fields();
    values = member(members.get(members.size() - 1));
    keys = field.type().kind() == Type.Kind.MAP ? member(members.get(0)) : null;
  }

  public Vector values() {
    return values;
  }

  /** Null for an array. */
  public @Nullable Vector keys() {
    return keys;
  }

  /** The values in all entries. */
  public int valueCount() {
    return valueNodes.count;
  }

  public int offset(int entry) {
    return offsets[entry];
  }

  public int length(int entry) {
    return offsets[entry + 1] - offsets[entry];
  }

  @Override
  public boolean isNull(int entry) {
    return nulls[entry];
  }

  @Override
  void loadNodes(Loading loading, Tree tree, Nodes nodes) {
    int count = nodes.count;
    if (nulls.length < count) {
      nulls = new boolean[nodes.nodes.length];
      offsets = new int[nulls.length + 1];
    }
    valueNodes.count = 0;
    for (int entry = 0; entry < count; entry++) {
      int node = isEmptyMap(loading, tree, nodes.nodes[entry]) ? Tree.NONE : nodes.nodes[entry];
      nulls[entry] = !gather(loading, tree, node, nodes.rows[entry]);
      if (nulls[entry] && !isAbsent(loading, tree, node)) {
        refuseKind(loading, tree, node, nodes.rows[entry]);
      }
      offsets[entry + 1] = valueNodes.count;
    }
    if (keys != null) {
      keyNodes.blankLike(valueNodes);
      for (int i = 0; i < valueNodes.count; i++) {
        keyNodes.nodes[i] = nameNode(loading, tree, valueNodes.nodes[i]);
      }
      load(keys, loading, tree, keyNodes);
    }
    load(values, loading, tree, valueNodes);
  }

  /** To Spark, an XML element with nothing in it is no map. */
  private boolean isEmptyMap(Loading loading, Tree tree, int node) {
    return keys != null
        && loading.converter().typing().rules() == Typing.Rules.SPARK_XML
        && tree.firstChild(node) == Tree.NONE;
  }

  private Vector member(Schema.Field member) {
    return Vector.of(new Schema.Field(field.name(), member.type(), member.nullable()));
  }

  /** Lists the values in a node; false if it is of no kind that holds any. */
  private boolean gather(Loading loading, Tree tree, int node, int row) {
    ValueKind kind = tree.kind(node);
    if (keys == null
        ? kind == ValueKind.ARRAY
        : kind == ValueKind.OBJECT || kind == ValueKind.ELEMENT) {
      for (int child = tree.firstChild(node); child != Tree.NONE; child = tree.nextSibling(child)) {
        valueNodes.add(child, row);
      }
      if (kind == ValueKind.ELEMENT
          && loading.converter().typing().isExact()
          && Elements.hasRepeats(tree, node)) {
        failForSeveral(loading, row);
      }
      return true;
    }
    // As for an index in a path, a value that is no array is an array of one.
    boolean single =
        keys == null
            && !isAbsent(loading, tree, node)
            && loading.converter().typing().rules() != Typing.Rules.SPARK_JSON;
    if (single) {
      valueNodes.add(node, row);
    }
    return single;
  }

  private static void load(Vector member, Loading loading, Tree tree, Nodes nodes) {
    member.loadNodes(loading, tree, nodes);
    for (int entry = 0; !member.field.nullable() && entry < nodes.count; entry++) {
      member.requireValue(loading, nodes.rows[entry], entry);
    }
  }

  /** A node whose value is the name of another. */
  private static int nameNode(Loading loading, Tree tree, int node) {
    Batch batch = loading.batch();
    int start = tree.nameStart(node);
    int end = tree.nameEnd(node);
    if (tree.kind(node) == ValueKind.ATTRIBUTE
        || Words.indexOf(batch.bytes(), start, end, '\\') < end) {
      byte[] name = loading.converter().typing().nameOf(tree, node).getBytes(UTF_8);
      start = batch.free();
      batch.append(name, 0, name.length);
      end = batch.free();
    }
    int key = tree.add(Tree.NONE, 0, 0, 0);
    tree.set(key, ValueKind.TEXT, start, end, false);
    return key;
  }
}
