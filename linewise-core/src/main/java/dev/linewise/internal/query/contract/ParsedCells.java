package dev.linewise.internal.query.contract;

import dev.linewise.internal.column.Batch;
import dev.linewise.internal.column.Column;
import dev.linewise.internal.column.value.Conversion;
import dev.linewise.internal.column.value.ParsedVector;
import dev.linewise.internal.column.value.Schema;
import dev.linewise.internal.column.value.Type;
import dev.linewise.internal.column.value.Vector;

/** Values that a vector converts. */
abstract sealed class ParsedCells extends Cells permits OrderedCells, TruthCells {
  /** Its words serve the tight loops. */
  final ParsedVector vector;

  ParsedCells(ContractField field, Conversion conversion, Type.Kind kind) {
    super(field, conversion);
    vector = newVector(kind);
  }

  @Override
  public void open(Batch next, Column slices) {
    super.open(next, slices);
    vector.open(next, slices, next.size());
  }

  @Override
  public final int nextUnfit(int from) {
    int size = batch.size();
    for (int row = from; row < size && !vector.areAllUsual(); row++) {
      if (vector.getLong(row) == ParsedVector.UNUSUAL
          && !column.isMissing(row)
          && !fitsUnusual(row)) {
        return row;
      }
    }
    return size;
  }

  /** For a value that is there and has no word. */
  boolean fitsUnusual(int row) {
    return vector.settle(row) && !vector.isNull(row);
  }

  final ParsedVector newVector(Type.Kind kind) {
    return (ParsedVector) Vector.of(new Schema.Field(field.name, Type.of(kind)), conversion);
  }
}
