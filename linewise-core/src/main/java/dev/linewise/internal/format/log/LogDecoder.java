package dev.linewise.internal.format.log;

import dev.linewise.internal.column.Batch;
import dev.linewise.internal.column.Column;
import dev.linewise.internal.column.ValueKind;
import dev.linewise.internal.column.number.Numbers;
import dev.linewise.internal.column.value.Type;
import dev.linewise.internal.format.FieldDecoder;
import dev.linewise.internal.format.Fields;
import dev.linewise.internal.problem.Problem;
import java.util.List;

/** Fills each wanted column with slices of a log's lines. */
final class LogDecoder implements FieldDecoder {
  private final LogLine line;
  private final Problem mismatch;
  private final int[] indexes;
  private final ValueKind[] kinds;

  LogDecoder(LogLine line, Fields fields, List<String> names, Problem mismatch) {
    this.line = line;
    this.mismatch = mismatch;
    indexes = new int[names.size()];
    kinds = new ValueKind[names.size()];
    for (int i = 0; i < indexes.length; i++) {
      indexes[i] = fields.indexOf(names.get(i));
      line.wanted |= 1 << indexes[i];
      Type type = fields.typeOf(names.get(i));
      kinds[i] =
          type != null && type.kind() == Type.Kind.BIGINT ? ValueKind.NUMBER : ValueKind.TEXT;
    }
  }

  @Override
  public void decode(Batch batch, Column[] columns) {
    for (Column column : columns) {
      column.reserveKinds(batch.size());
    }
    for (int row = 0; row < batch.size(); row++) {
      boolean wanted = !batch.isRejected(row) && (batch.showsContext || batch.isSelected(row));
      boolean read = wanted && line.read(batch.bytes(), batch.start(row), batch.end(row));
      if (wanted && !read && batch.isSelected(row)) {
        batch.reject(row, mismatch);
      }
      for (int i = 0; i < columns.length; i++) {
        if (read && line.found(indexes[i])) {
          store(i, columns[i], row);
        } else {
          columns[i].setMissing(row);
        }
      }
    }
  }

  private void store(int field, Column column, int row) {
    int start = line.starts[indexes[field]];
    int end = line.ends[indexes[field]];
    // JSON has no number with a zero in front, such as the status 000.
    while (kinds[field] == ValueKind.NUMBER && Numbers.isCode(line.bytes, start, end)) {
      start++;
    }
    column.set(row, start, end);
    column.setKind(row, kinds[field]);
  }
}
