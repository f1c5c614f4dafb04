package dev.linewise.internal.column.value;

import dev.linewise.internal.column.Column;
import dev.linewise.internal.column.FieldNames;
import dev.linewise.internal.column.Tree;
import dev.linewise.internal.column.ValueKind;
import dev.linewise.internal.problem.Problem;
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

  StructVector(Schema.Field field, Conversion conversion) {
    super(field, conversion);
    List<Schema.Field> fields = field.type().members().fields();
    members = new Vector[fields.size()];
    memberNodes = new Nodes[members.length];
    foundLoosely = new boolean[members.length];
    for (int i = 0; i < members.length; i++) {
      Schema.Field member = fields.get(i);
      names.add(member.name());
      String path = field.name().isEmpty() ? member.name() : field.name() + "." + member.name();
      members[i] = Vector.of(new Schema.Field(path, member.type(), member.nullable()), conversion);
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
  public void setNull(int entry) {
    nulls[entry] = true;
  }

  @Override
  void take(Tree tree, Nodes nodes) {
    ConversionPolicy policy = conversion.policy();
    if (indexes == null) {
      indexes = new NameCache(policy, this::codeOf);
    }
    if (nulls.length < nodes.count) {
      nulls = new boolean[nodes.nodes.length];
    }
    for (Nodes ofMember : memberNodes) {
      ofMember.blankLike(nodes);
    }
    int text = names.indexOf(policy.textName());
    for (int entry = 0; entry < nodes.count; entry++) {
      int node = nodes.nodes[entry];
      ValueKind kind = tree.kind(node);
      nulls[entry] = kind != ValueKind.OBJECT && kind != ValueKind.ELEMENT;
      if (!nulls[entry]) {
        takeApart(tree, indexes, node, entry);
      } else {
        refuseKind(tree, node, entry);
      }
      if (text >= 0 && kind == ValueKind.ELEMENT) {
        memberNodes[text].nodes[entry] = Elements.ownText(tree, node, ownTexts);
      }
    }
    for (int i = 0; i < members.length; i++) {
      members[i].loadNodes(batch(), tree, memberNodes[i]);
      for (int entry = 0; !members[i].field.nullable() && entry < nodes.count; entry++) {
        if (!nulls[entry]) {
          members[i].requireValue(entry);
        }
      }
    }
  }

  /** Twice the index of the member, plus 1 if the name fits only in another letter case. */
  private int codeOf(String name) {
    ConversionPolicy policy = conversion.policy();
    int index = policy.matchesAnyCase() ? FieldNames.indexOf(names, name) : names.indexOf(name);
    return index < 0
        ? UNWANTED
        : 2 * index + (names.get(index).equals(name) || policy.keepsLastRepeat() ? 0 : 1);
  }

  private void takeApart(Tree tree, NameCache codes, int node, int entry) {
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
          found[entry] = repeated(tree, member, entry, child);
        }
      }
    }
  }

  /** The node of a member that has been found before in this entry. */
  private int repeated(Tree tree, int member, int entry, int child) {
    Vector vector = members[member];
    boolean element = tree.kind(child) == ValueKind.ELEMENT;
    if (element && vector.field.type().kind() == Type.Kind.ARRAY) {
      return Elements.joined(tree, memberNodes[member].nodes[entry], child);
    }
    if (!conversion.policy().keepsLastRepeat()) {
      vector.begin(batch(), count(), memberNodes[member].rows);
      vector.refuse(
          entry,
          element
              ? severalValues()
              : Problem.malformed("the key is there twice", "correct it, or set {on-error=skip}"));
    }
    return child;
  }
}
