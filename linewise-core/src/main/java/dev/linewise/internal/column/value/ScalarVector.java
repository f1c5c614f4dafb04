package dev.linewise.internal.column.value;

import dev.linewise.internal.column.Column;
import dev.linewise.internal.column.Tree;

/** Values that each come from one slice of text. */
abstract sealed class ScalarVector extends Vector permits TextVector, ParsedVector {
  private final Column ownTexts = new Column();

  ScalarVector(Schema.Field field, Conversion conversion) {
    super(field, conversion);
  }

  /** Takes a slice for each entry. */
  abstract void take(Column texts);

  @Override
  void loadColumn(Column column) {
    Column texts = textsOf(column);
    conversion.policy().prepareTexts(this, texts);
    take(texts);
  }

  @Override
  final void take(Tree tree, Nodes nodes) {
    ownTexts.reserveKinds(nodes.count);
    for (int entry = 0; entry < nodes.count; entry++) {
      tree.text(nodes.nodes[entry], ownTexts, entry);
    }
    conversion.policy().prepareTexts(this, ownTexts);
    if (field.nullable()) {
      conversion.missing().mark(batch().bytes(), ownTexts, 0, nodes.count);
    }
    take(ownTexts);
  }

  /** Positions are read as any other type through their digits. */
  final Column textsOf(Column column) {
    if (!column.numeric) {
      return column;
    }
    ownTexts.reserveSlices(count());
    for (int row = 0; row < count(); row++) {
      ownTexts.set(batch(), row, Long.toString(column.numbers[row]));
    }
    return ownTexts;
  }
}
