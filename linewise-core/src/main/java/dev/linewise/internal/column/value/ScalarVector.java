package dev.linewise.internal.column.value;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.column.Batch;
import dev.linewise.internal.column.Column;
import dev.linewise.internal.column.Tree;
import org.jspecify.annotations.Nullable;

/** Values that each come from one slice of text. */
abstract sealed class ScalarVector extends Vector permits TextVector, ParsedVector {
  private final Column texts = new Column();

  ScalarVector(Schema.Field field) {
    super(field);
  }

  /** Positions are read as any other type through their digits. */
  @Override
  void loadColumn(Loading loading, Column column) {
    Batch batch = loading.batch();
    if (column.numeric) {
      texts.reserveSlices(batch.size());
      for (int row = 0; row < batch.size(); row++) {
        byte[] digits = Long.toString(column.numbers[row]).getBytes(US_ASCII);
        texts.set(row, batch.free(), batch.free() + digits.length);
        batch.append(digits, 0, digits.length);
      }
    }
    loadSlices(loading, column.numeric ? texts : column, batch.size(), null);
  }

  @Override
  final void loadNodes(Loading loading, Tree tree, Nodes nodes) {
    texts.reserveKinds(nodes.count);
    for (int entry = 0; entry < nodes.count; entry++) {
      tree.text(nodes.nodes[entry], texts, entry);
    }
    if (loading.converter().typing().rules() == Typing.Rules.SPARK_XML) {
      refuseParents(loading, tree, nodes);
      trim(loading.batch().bytes(), nodes.count);
    }
    if (field.nullable()) {
      loading.converter().missing().mark(loading.batch().bytes(), texts, 0, nodes.count);
    }
    loadSlices(loading, texts, nodes.count, nodes.rows);
  }

  /** Spark gives an element that has elements in it as markup, and not as its text. */
  private void refuseParents(Loading loading, Tree tree, Nodes nodes) {
    for (int entry = 0; entry < nodes.count; entry++) {
      if (tree.hasChildElements(nodes.nodes[entry])) {
        refuse(loading, nodes.rows[entry], "the element holds elements; make its type a STRUCT");
        texts.setMissing(entry);
      }
    }
  }

  private void trim(byte[] bytes, int count) {
    for (int entry = 0; entry < count; entry++) {
      int start = Bytes.skipSpace(bytes, texts.starts[entry], texts.ends[entry]);
      texts.set(entry, start, Bytes.trimSpace(bytes, start, texts.ends[entry]));
    }
  }

  /**
   * Takes the first {@code count} slices.
   *
   * @param rows the row that each is in; null if there is one for each row
   */
  abstract void loadSlices(Loading loading, Column slices, int count, int @Nullable [] rows);
}
