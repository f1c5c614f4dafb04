package dev.linewise.internal.column.value;

import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.column.Batch;
import dev.linewise.internal.column.Column;
import dev.linewise.internal.column.Tree;
import dev.linewise.internal.column.ValueKind;
import dev.linewise.internal.column.number.Numbers;
import dev.linewise.internal.problem.Texts;

/**
 * The values of one column of a batch, with an entry for each row; or those of one member of a
 * nested column. The next batch reuses it. The entries of rejected rows mean nothing.
 *
 * <p>A nested column is loaded a level at a time. Each vector lists the nodes of its members, and
 * hands each list to the member's vector, so that every loop is over values of one type.
 */
public abstract sealed class Vector permits ScalarVector, StructVector, ListVector {
  final Schema.Field field;
  private final Nodes rowNodes = new Nodes();

  /** What the vectors of one column share while a batch is loaded. */
  record Loading(Batch batch, Converter converter, BadValues bad) {}

  Vector(Schema.Field field) {
    this.field = field;
  }

  public static Vector of(Schema.Field field) {
    return switch (field.type().kind()) {
      case STRING -> new TextVector(field);
      case STRUCT -> new StructVector(field);
      case ARRAY, MAP -> new ListVector(field);
      default ->
          field.type().precision() > Numbers.LONG_DIGITS
              ? new WideDecimalVector(field)
              : new WordVector(field);
    };
  }

  /** Takes a value from each row. For a nested type, the column must have nodes. */
  public final void load(Batch batch, Column column, Converter converter, BadValues bad) {
    Loading loading = new Loading(batch, converter, bad);
    loadColumn(loading, column);
    for (int row = 0; !field.nullable() && row < batch.size(); row++) {
      requireValue(loading, row, row);
    }
  }

  public abstract boolean isNull(int entry);

  void loadColumn(Loading loading, Column column) {
    Batch batch = loading.batch();
    Nodes nodes = rowNodes;
    nodes.count = 0;
    for (int row = 0; row < batch.size(); row++) {
      boolean absent = batch.isRejected(row) || column.isMissing(row);
      if (!absent && column.tree == null) {
        batch.fail(row, placed("only JSON and XML have such values; read it as STRING"));
      }
      nodes.add(absent || column.tree == null ? Tree.NONE : column.node(row), row);
    }
    loadNodes(loading, column.tree != null ? column.tree : Nodes.NO_TREE, nodes);
  }

  /** Takes an entry from each node. */
  abstract void loadNodes(Loading loading, Tree tree, Nodes nodes);

  /** Reports a value that does not fit. */
  final void refuse(Loading loading, int row, String reason) {
    loading.bad().found(row, placed(reason));
  }

  /**
   * Whether a node is no value of a nested type, and not a bad one either: null, blank or missing.
   */
  static boolean isAbsent(Loading loading, Tree tree, int node) {
    ValueKind kind = tree.kind(node);
    if (kind != ValueKind.TEXT || !loading.converter().typing().isExact()) {
      return kind == ValueKind.NULL;
    }
    Column text = new Column();
    text.reserveSlices(1);
    tree.text(node, text, 0);
    byte[] bytes = loading.batch().bytes();
    loading.converter().missing().mark(bytes, text, 0, 1);
    return Bytes.skipSpace(bytes, text.starts[0], text.ends[0]) == text.ends[0];
  }

  /** Reports a node of a kind that cannot have this type. */
  final void refuseKind(Loading loading, Tree tree, int node, int row) {
    if (tree.kind(tree.firstChild(node)) == ValueKind.ELEMENT) {
      failForSeveral(loading, row);
      return;
    }
    String text = Bytes.string(loading.batch().bytes(), tree.start(node), tree.end(node));
    String expected = field.type().kind() == Type.Kind.ARRAY ? "array" : "object";
    String advice = "; correct it, or read the column as STRING";
    refuse(loading, row, Texts.quoted(text) + " is no " + expected + advice);
  }

  /** An element that repeats does not make its record bad, so this is never skipped. */
  final void failForSeveral(Loading loading, int row) {
    String advice = "make the type of an element that repeats an ARRAY";
    loading.batch().fail(row, placed("the record has several values; " + advice));
  }

  final void requireValue(Loading loading, int row, int entry) {
    if (isNull(entry) && !loading.batch().isRejected(row)) {
      String reason = " has no value; drop NOT NULL from the schema";
      loading.bad().found(row, Texts.quoted(field.name()) + reason);
    }
  }

  final String placed(String reason) {
    Type type = field.type();
    String name = type.isNested() ? type.kind().name() : type.toString();
    return "in the " + name + " column " + Texts.quoted(field.name()) + ", " + reason;
  }
}
