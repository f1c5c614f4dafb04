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

  ListVector(Schema.Field field, Conversion conversion) {
    super(field, conversion);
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
  public void setNull(int entry) {
    nulls[entry] = true;
  }

  @Override
  void take(Tree tree, Nodes nodes) {
    int count = nodes.count;
    if (nulls.length < count) {
      nulls = new boolean[nodes.nodes.length];
      offsets = new int[nulls.length + 1];
    }
    valueNodes.count = 0;
    for (int entry = 0; entry < count; entry++) {
      nulls[entry] = !gather(tree, nodes.nodes[entry], entry);
      if (nulls[entry]) {
        refuseKind(tree, nodes.nodes[entry], entry);
      }
      offsets[entry + 1] = valueNodes.count;
    }
    if (keys != null) {
      keyNodes.blankLike(valueNodes);
      for (int i = 0; i < valueNodes.count; i++) {
        keyNodes.nodes[i] = nameNode(tree, valueNodes.nodes[i]);
      }
      load(keys, tree, keyNodes);
    }
    load(values, tree, valueNodes);
  }

  private Vector member(Schema.Field member) {
    return Vector.of(new Schema.Field(field.name(), member.type(), member.nullable()), conversion);
  }

  /** Lists the values in a node; false if it is of no kind that holds any. */
  private boolean gather(Tree tree, int node, int entry) {
    ValueKind kind = tree.kind(node);
    int row = rowOf(entry);
    if (keys == null
        ? kind == ValueKind.ARRAY
        : kind == ValueKind.OBJECT || kind == ValueKind.ELEMENT) {
      for (int child = tree.firstChild(node); child != Tree.NONE; child = tree.nextSibling(child)) {
        valueNodes.add(child, row);
      }
      if (kind == ValueKind.ELEMENT
          && !conversion.policy().keepsLastRepeat()
          && Elements.hasRepeats(tree, node)) {
        refuse(entry, severalValues());
      }
      return true;
    }
    // As for an index in a path, a value that is no array is an array of one.
    boolean single = keys == null && !isAbsent(tree, node);
    if (single) {
      valueNodes.add(node, row);
    }
    return single;
  }

  private void load(Vector member, Tree tree, Nodes nodes) {
    member.loadNodes(batch(), tree, nodes);
    for (int entry = 0; !member.field.nullable() && entry < nodes.count; entry++) {
      member.requireValue(entry);
    }
  }

  /** A node whose value is the name of another. */
  private int nameNode(Tree tree, int node) {
    Batch batch = batch();
    int start = tree.nameStart(node);
    int end = tree.nameEnd(node);
    if (tree.kind(node) == ValueKind.ATTRIBUTE
        || Words.indexOf(batch.bytes(), start, end, '\\') < end) {
      byte[] name = conversion.policy().nameOf(tree, node).getBytes(UTF_8);
      start = batch.free();
      batch.append(name, 0, name.length);
      end = batch.free();
    }
    int key = tree.add(Tree.NONE, 0, 0, 0);
    tree.set(key, ValueKind.TEXT, start, end, false);
    return key;
  }
}
