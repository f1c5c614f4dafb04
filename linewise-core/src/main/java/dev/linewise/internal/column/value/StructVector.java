package dev.linewise.internal.column.value;

import dev.linewise.internal.column.Column;
import dev.linewise.internal.column.FieldNames;
import dev.linewise.internal.column.Tree;
import dev.linewise.internal.column.ValueKind;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** JSON objects or XML elements, as a vector for each member with the same entries as this one. */
public final class StructVector extends Vector {
  private static final int UNWANTED = -1;

  private final List<String> names = new ArrayList<>();
  private final Vector[] members;
  private final Nodes[] memberNodes;
  private final Column ownTexts = new Column();
  private @Nullable NameCache indexes;
  private boolean[] nulls = {};

  /**
   * For each member of the entry being read: whether its name matched only in another letter case.
   */
  private final boolean[] foundLoosely;

  StructVector(Schema.Field field) {
    super(field);
    List<Schema.Field> fields = field.type().members().fields();
    members = new Vector[fields.size()];
    memberNodes = new Nodes[members.length];
    foundLoosely = new boolean[members.length];
    for (int i = 0; i < members.length; i++) {
      Schema.Field member = fields.get(i);
      names.add(member.name());
      String path = field.name().isEmpty() ? member.name() : field.name() + "." + member.name();
      members[i] = Vector.of(new Schema.Field(path, member.type(), member.nullable()));
      memberNodes[i] = new Nodes();
    }
  }

  public Vector member(int index) {
    return members[index];
  }

  @Override
  public boolean isNull(int entry) {
    return nulls[entry];
  }

  @Override
  void loadNodes(Loading loading, Tree tree, Nodes nodes) {
    Typing typing = loading.converter().typing();
    if (indexes == null) {
      indexes = new NameCache(typing, name -> codeOf(name, typing));
    }
    if (nulls.length < nodes.count) {
      nulls = new boolean[nodes.nodes.length];
    }
    for (Nodes ofMember : memberNodes) {
      ofMember.blankLike(nodes);
    }
    int text = names.indexOf(typing.textName());
    for (int entry = 0; entry < nodes.count; entry++) {
      int node = nodes.nodes[entry];
      ValueKind kind = tree.kind(node);
      nulls[entry] = kind != ValueKind.OBJECT && kind != ValueKind.ELEMENT;
      if (!nulls[entry]) {
        takeApart(loading, tree, indexes, node, entry);
      } else if (!isAbsent(loading, tree, node)) {
        refuseKind(loading, tree, node, nodes.rows[entry]);
      }
      if (text >= 0 && kind == ValueKind.ELEMENT) {
        memberNodes[text].nodes[entry] = Elements.ownText(tree, node, ownTexts);
        if (!typing.isExact()
            && Elements.isInterrupted(tree, node, memberNodes[text].nodes[entry])) {
          members[text].refuse(
              loading, nodes.rows[entry], "the text is in several parts; leave it out");
        }
      }
    }
    for (int i = 0; i < members.length; i++) {
      members[i].loadNodes(loading, tree, memberNodes[i]);
      for (int entry = 0; !members[i].field.nullable() && entry < nodes.count; entry++) {
        if (!nulls[entry]) {
          members[i].requireValue(loading, nodes.rows[entry], entry);
        }
      }
    }
  }

  /** Twice the index of the member, plus 1 if the name fits only in another letter case. */
  private int codeOf(String name, Typing typing) {
    int index =
        typing.rules() != Typing.Rules.SPARK_JSON
            ? FieldNames.indexOf(names, name)
            : names.indexOf(name);
    return index < 0
        ? UNWANTED
        : 2 * index + (names.get(index).equals(name) || !typing.isExact() ? 0 : 1);
  }

  private void takeApart(Loading loading, Tree tree, NameCache codes, int node, int entry) {
    for (int child = tree.firstChild(node); child != Tree.NONE; child = tree.nextSibling(child)) {
      int code = codes.numberOf(tree, child);
      if (code != UNWANTED) {
        int member = code >> 1;
        boolean loose = (code & 1) != 0;
        int[] found = memberNodes[member].nodes;
        if (found[entry] == Tree.NONE || (foundLoosely[member] && !loose)) {
          found[entry] = child;
          foundLoosely[member] = loose;
        } else if (loose == foundLoosely[member]) {
          found[entry] = repeated(loading, tree, member, entry, child);
        }
      }
    }
  }

  /** The node of a member that has been found before in this entry. */
  private int repeated(Loading loading, Tree tree, int member, int entry, int child) {
    Vector vector = members[member];
    boolean element = tree.kind(child) == ValueKind.ELEMENT;
    if (element && vector.field.type().kind() == Type.Kind.ARRAY) {
      return Elements.joined(tree, memberNodes[member].nodes[entry], child);
    }
    int row = memberNodes[member].rows[entry];
    if (loading.converter().typing().isExact() && element) {
      vector.failForSeveral(loading, row);
    } else if (loading.converter().typing().isExact()) {
      vector.refuse(loading, row, "the key is there twice; correct it, or set on-error=skip");
    }
    return child;
  }
}
