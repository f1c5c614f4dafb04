package dev.linewise.spark.internal.value;

import dev.linewise.internal.column.Batch;
import dev.linewise.internal.column.value.BadValues;
import dev.linewise.internal.column.value.Converter;
import dev.linewise.internal.column.value.Typing;
import dev.linewise.internal.column.value.Vector;
import dev.linewise.internal.query.Rows;
import java.time.ZoneId;
import org.apache.spark.sql.types.StructField;

/** One column of a batch, as Spark reads it. It is void once the reader has moved on. */
public final class FieldVector extends VectorView {
  private final Typing typing;
  private final ZoneId zone;
  private int[] selected = {};

  /** {@code zone} is that of timestamps that name none. */
  public FieldVector(StructField field, Typing typing, ZoneId zone) {
    super(field.dataType(), Vector.of(Types.toCore(field, typing)));
    this.typing = typing;
    this.zone = zone;
  }

  /** Takes the values of a column, and rejects the rows whose value does not fit. */
  public void load(Rows rows, int column) {
    load(rows, column, rows.batch()::reject);
  }

  /** The same, but a value that does not fit is null, and is reported. */
  public void load(Rows rows, int column, BadValues bad) {
    Converter converter = new Converter(rows.numbers(column), rows.file().options(), zone, typing);
    vector().load(rows.batch(), rows.column(column), converter, bad);
  }

  /** Shows the rows that are selected. Call it once all columns are loaded. */
  public void publish(Batch batch) {
    int count = batch.selectedCount();
    if (count == batch.size()) {
      show(count, null);
      return;
    }
    selected = selected.length < count ? new int[batch.size()] : selected;
    for (int i = 0, row = -1; i < count; i++) {
      row = batch.nextSelected(row + 1);
      selected[i] = row;
    }
    show(count, selected);
  }
}
