package dev.linewise.spark.internal.scan;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.vectorized.ColumnVectorUtils;
import org.apache.spark.sql.execution.vectorized.ConstantColumnVector;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.unsafe.types.UTF8String;

/** Columns that have one value in every row. */
public final class ConstantVectors {
  private ConstantVectors() {}

  /** A vector for each column, by name. */
  static Map<String, ColumnVector> of(List<StructField> columns, InternalRow values) {
    Map<String, ColumnVector> vectors = new HashMap<>();
    for (int i = 0; i < columns.size(); i++) {
      vectors.put(columns.get(i).name(), of(columns.get(i).dataType(), values, i));
    }
    return vectors;
  }

  private static ConstantColumnVector of(DataType type, InternalRow values, int index) {
    ConstantColumnVector vector = new ConstantColumnVector(1, type);
    if (type instanceof StructType struct) {
      InternalRow members = values.getStruct(index, struct.size());
      for (int i = 0; i < struct.size(); i++) {
        vector.setChild(i, of(struct.apply(i).dataType(), members, i));
      }
    } else {
      ColumnVectorUtils.populate(vector, values, index);
    }
    return vector;
  }

  /** Nulls, which also stand being read as a column that cannot be null. */
  public static ColumnVector blank(DataType type) {
    ConstantColumnVector vector = new ConstantColumnVector(1, type);
    vector.setNull();
    vector.setUtf8String(UTF8String.EMPTY_UTF8);
    if (type instanceof StructType struct) {
      for (int i = 0; i < struct.size(); i++) {
        vector.setChild(i, (ConstantColumnVector) blank(struct.apply(i).dataType()));
      }
    }
    return vector;
  }
}
