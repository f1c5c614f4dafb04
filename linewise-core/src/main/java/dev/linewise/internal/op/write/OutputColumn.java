package dev.linewise.internal.op.write;

import dev.linewise.internal.column.Batch;
import dev.linewise.internal.column.value.StructVector;
import dev.linewise.internal.column.value.Type;
import dev.linewise.internal.column.value.Vector;
import dev.linewise.internal.query.Rows;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One column of the output.
 *
 * @param field the index of its field in the query
 * @param member its index in that field's struct, or {@link #WHOLE}
 * @param type that of its vector, with the names that the output gives its members; null if it is
 *     written as it stands in the file
 */
public record OutputColumn(String name, int field, int member, @Nullable Type type)
    implements Serializable {
  public static final int WHOLE = -1;

  /** The first fields of a query, as they stand. */
  public static List<OutputColumn> of(List<String> names) {
    List<OutputColumn> columns = new ArrayList<>();
    for (String name : names) {
      columns.add(new OutputColumn(name, columns.size(), WHOLE, null));
    }
    return columns;
  }

  public static List<String> names(List<OutputColumn> columns) {
    List<String> names = new ArrayList<>();
    for (OutputColumn column : columns) {
      names.add(column.name);
    }
    return names;
  }

  /** Its values in a batch. A record that turned out bad has none. */
  public Vector vectorIn(Rows rows) {
    if (member == WHOLE) {
      return rows.vector(field);
    }
    StructVector record = (StructVector) rows.vector(field);
    Vector values = record.member(member);
    Batch batch = rows.batch();
    for (int row = batch.nextRejected(0); row < batch.size(); row = batch.nextRejected(row + 1)) {
      values.setNull(row);
    }
    return values;
  }
}
