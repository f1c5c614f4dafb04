package dev.linewise.spark.internal.port;

import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.column.Column;
import dev.linewise.internal.column.Tree;
import dev.linewise.internal.column.ValueKind;
import dev.linewise.internal.column.value.Type;
import dev.linewise.internal.column.value.Vector;

/**
 * Spark's JSON: a key is found only as written, and a value is in quotes if it is a string or a
 * time, and only then.
 */
final class JsonValues extends SparkValues {
  private static final long serialVersionUID = 1;

  @Override
  public boolean matchesAnyCase() {
    return false;
  }

  @Override
  public void prepareNodes(Vector vector, Tree tree, int[] nodes) {
    boolean array = vector.type().kind() == Type.Kind.ARRAY;
    for (int entry = 0; vector.type().isNested() && entry < vector.count(); entry++) {
      int node = nodes[entry];
      ValueKind kind = tree.kind(node);
      if (kind != ValueKind.NULL && kind != (array ? ValueKind.ARRAY : ValueKind.OBJECT)) {
        vector.refuse(
            entry,
            unfit(
                tree.batch().bytes(),
                tree.start(node),
                tree.end(node),
                array ? "is no array" : "is no object"));
        nodes[entry] = Tree.NONE;
      }
    }
  }

  @Override
  public void prepareTexts(Vector vector, Column texts) {
    byte[] bytes = vector.batch().bytes();
    boolean string = vector.type().kind() == Type.Kind.STRING;
    boolean time = vector.type().isTime();
    for (int entry = 0; entry < vector.count(); entry++) {
      int start = texts.starts[entry];
      int end = texts.ends[entry];
      ValueKind kind = texts.kind(entry);

      // To Spark, -0 is an integer, and so has no sign.
      if (end - start == 2
          && bytes[start] == '-'
          && bytes[start + 1] == '0'
          && vector.isWanted(entry)) {
        vector.refuse(entry, UNSURE);
      }
      // Spark spells fractions, arrays and objects anew to make strings of them.
      boolean fits =
          string
              ? kind == ValueKind.TEXT || kind == ValueKind.BOOLEAN
              : (kind == ValueKind.TEXT) == time && start < end;
      if (!fits
          && start != Column.MISSING
          && vector.isWanted(entry)
          && !(string && Bytes.holdsOnlyDigitsAnd("", bytes, start, end))) {
        vector.refuse(
            entry,
            unfit(
                bytes,
                start,
                end,
                string ? "is no JSON string" : time ? "is no time in quotes" : "is a JSON string"));
      }
    }
  }
}
