package dev.linewise.internal.op.write;

import dev.linewise.internal.column.Batch;
import dev.linewise.internal.column.Column;
import dev.linewise.internal.query.GroupKey;
import dev.linewise.internal.query.RowSink;
import dev.linewise.internal.query.Rows;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One thread's part of {@code cat --out}: encodes rows {@link FolderLayout#withKey with their key},
 * and at each {@link #commit} hands them to the files, throwing {@link UncheckedIOException} if
 * that fails.
 */
public final class FolderSink implements RowSink {

  private final GroupFiles files;
  private final BatchEncoder encoder;
  private final @Nullable GroupKey groupKey;
  private final OutBuffer buffer = new OutBuffer();

  /**
   * For each row in the buffer: where its key starts (-1 if missing), and where it starts and ends.
   */
  private int[] places = {};

  private int used;
  private long guardedCells;

  public FolderSink(FolderLayout layout, GroupFiles files) {

    this.files = files;
    encoder = layout.format().newEncoder();
    String key = layout.key();
    groupKey = key == null ? null : GroupKey.parse(key);
  }

  @Override
  public void accept(Rows rows) {
    if (groupKey == null) {
      encoder.encode(rows, buffer);
      return;
    }
    Batch batch = rows.batch();
    Column key = rows.column(rows.fields().size() - 1);
    encoder.open(rows);
    if (places.length < used + 3 * batch.size()) {
      places = Arrays.copyOf(places, used + 4 * batch.size());
    }
    for (int row = 0; row < batch.size(); row++) {
      if (!batch.isSelected(row)) {
        continue;
      }
      places[used++] = key.isMissing(row) ? -1 : buffer.size;
      if (key.numeric) {
        buffer.addNumber(groupKey.of(key.numbers[row]));
      } else if (!key.isMissing(row)) {
        buffer.addPadded(batch.bytes(), key.starts[row], key.ends[row]);
      }
      places[used++] = buffer.size;
      encoder.encode(row, row + 1, buffer);
      places[used++] = buffer.size;
    }
  }

  @Override
  public boolean ordered() {
    return true;
  }

  @Override
  public void commit() {
    try {
      if (groupKey == null) {
        files.write(buffer);
      }
      for (int i = 0; i < used; i += 3) {
        files.add(buffer.bytes, places[i], places[i + 1], places[i + 2]);
      }
      used = 0;
      guardedCells += buffer.takeGuardedCells();
      buffer.clear();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The cells so far that were guarded against running as formulas. */
  public long guardedCells() {
    return guardedCells;
  }
}
