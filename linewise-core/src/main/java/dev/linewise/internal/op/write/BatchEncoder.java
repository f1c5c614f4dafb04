package dev.linewise.internal.op.write;

import dev.linewise.internal.column.Batch;
import dev.linewise.internal.query.Rows;

/**
 * Turns rows into the bytes that a {@link RowFile} takes. Those of any rows can be joined. One
 * serves one thread.
 */
public interface BatchEncoder {
  void open(Rows rows);

  /** Adds some of the rows last opened. */
  void encode(int from, int to, OutBuffer out);

  /** Adds every selected row of a batch. */
  default void encode(Rows rows, OutBuffer out) {
    open(rows);
    Batch batch = rows.batch();
    for (int from = batch.nextSelected(0), to; from < batch.size(); from = batch.nextSelected(to)) {
      to = batch.nextUnselected(from);
      encode(from, to, out);
    }
  }
}
