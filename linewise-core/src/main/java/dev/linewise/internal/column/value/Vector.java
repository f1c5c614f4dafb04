package dev.linewise.internal.column.value;

import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.column.Batch;
import dev.linewise.internal.column.Column;
import dev.linewise.internal.column.Tree;
import dev.linewise.internal.column.ValueKind;
import dev.linewise.internal.problem.Problem;
import dev.linewise.internal.problem.Texts;
import org.jspecify.annotations.Nullable;

/**
 * One field of a batch, converted to its type. It has an entry for each row or, below an array or a
 * map, for each value. The next batch reuses it, and one thread uses it at a time.
 *
 * <p>A nested column is loaded a level at a time. Each vector lists the nodes of its members, and
 * hands each list to the member's vector, so that every loop is over values of one type.
 */
public abstract sealed class Vector permits ScalarVector, StructVector, ListVector {
  final Schema.Field field;
  final Conversion conversion;
  private final Nodes rowNodes = new Nodes();
  private Batch batch = new Batch();
  private int count;

  /** The row that each entry is in; null if there is an entry for each row. */
  private int @Nullable [] rows;

  Vector(Schema.Field field, Conversion conversion) {
    this.field = field;
    this.conversion = conversion;
  }

  public static Vector of(Schema.Field field, Conversion conversion) {
    return switch (field.type().kind()) {
      case STRING -> new TextVector(field, conversion);
      case BOOLEAN -> new BooleanVector(field, conversion);
      case TINYINT, SMALLINT, INT, BIGINT -> new IntegerVector(field, conversion);
      case FLOAT, DOUBLE -> new FloatingVector(field, conversion);
      case DECIMAL -> new DecimalVector(field, conversion);
      case NUMBER, REAL -> new NumberVector(field, conversion);
      case DATE, TIMESTAMP, TIMESTAMP_NTZ, MOMENT -> new TimeVector(field, conversion);
      case STRUCT -> new StructVector(field, conversion);
      case ARRAY, MAP -> new ListVector(field, conversion);
    };
  }

  /**
   * Takes a value from each row, and rejects the rows whose value does not fit. For a nested type,
   * the column must have nodes.
   */
  public final void load(Batch next, Column column) {
    begin(next, next.size(), null);
    loadColumn(column);
    for (int row = 0; !field.nullable() && row < count; row++) {
      requireValue(row);
    }
  }

  public abstract boolean isNull(int entry);

  /** Takes back a value, as that of a record which has turned out bad. */
  public abstract void setNull(int entry);

  public final Type type() {
    return field.type();
  }

  public final Batch batch() {
    return batch;
  }

  public final int count() {
    return count;
  }

  /** Whether an entry's row is in the result and is not bad, so that its value matters. */
  public final boolean isWanted(int entry) {
    int row = rowOf(entry);
    return row < batch.size() && batch.isSelected(row) && !batch.isRejected(row);
  }

  /** Rejects the row of an entry, for a problem of this field. */
  public final void refuse(int entry, Problem problem) {
    Type type = field.type();
    boolean implied =
        type.kind() == Type.Kind.NUMBER
            || type.kind() == Type.Kind.REAL
            || type.kind() == Type.Kind.MOMENT;
    String typeName = implied ? null : type.isNested() ? type.kind().name() : type.toString();
    batch.reject(
        rowOf(entry), field.name().isEmpty() ? problem : problem.in(field.name(), typeName));
  }

  final void begin(Batch next, int entries, int @Nullable [] rowOfEntry) {
    batch = next;
    count = entries;
    rows = rowOfEntry;
  }

  final int rowOf(int entry) {
    return rows == null ? entry : rows[entry];
  }

  void loadColumn(Column column) {
    Nodes nodes = rowNodes;
    nodes.count = 0;
    for (int row = 0; row < count; row++) {
      boolean absent = !isWanted(row) || column.isMissing(row);
      if (!absent && column.tree == null) {
        refuse(row, Problem.ambiguous("only JSON and XML have such values", "read it as STRING"));
      }
      nodes.add(absent || column.tree == null ? Tree.NONE : column.node(row), row);
    }
    loadNodes(batch, column.tree != null ? column.tree : Nodes.NO_TREE, nodes);
  }

  /** Takes an entry from each node. */
  final void loadNodes(Batch next, Tree tree, Nodes nodes) {
    begin(next, nodes.count, nodes.rows);
    conversion.policy().prepareNodes(this, tree, nodes.nodes);
    take(tree, nodes);
  }

  abstract void take(Tree tree, Nodes nodes);

  /**
   * Refuses a node of a kind that cannot have this nested type, unless it is null, blank or
   * missing.
   */
  final void refuseKind(Tree tree, int node, int entry) {
    if (isAbsent(tree, node)) {
      return;
    }
    if (tree.kind(tree.firstChild(node)) == ValueKind.ELEMENT) {
      refuse(entry, severalValues());
      return;
    }
    String text = Texts.quoted(Bytes.string(batch.bytes(), tree.start(node), tree.end(node)));
    String expected = type().kind() == Type.Kind.ARRAY ? "array" : "object";
    refuse(
        entry,
        Problem.of(
            Problem.Rule.TYPE,
            text + " is no " + expected,
            "correct it, or read the column as STRING"));
  }

  final boolean isAbsent(Tree tree, int node) {
    if (tree.kind(node) != ValueKind.TEXT) {
      return tree.kind(node) == ValueKind.NULL;
    }
    Column text = new Column();
    text.reserveSlices(1);
    tree.text(node, text, 0);
    conversion.missing().mark(batch.bytes(), text, 0, 1);
    return Bytes.skipSpace(batch.bytes(), text.starts[0], text.ends[0]) == text.ends[0];
  }

  /** An element that repeats does not make its record bad, so this is never skipped. */
  static Problem severalValues() {
    return Problem.ambiguous(
        "the record has several values", "make the type of an element that repeats an ARRAY");
  }

  final void requireValue(int entry) {
    if (isNull(entry) && isWanted(entry)) {
      batch.reject(
          rowOf(entry),
          Problem.of(
              Problem.Rule.REQUIRED,
              Texts.quoted(field.name()) + " has no value",
              "drop NOT NULL from the schema"));
    }
  }
}
