package dev.linewise.internal.op.record;

import static java.util.Objects.requireNonNull;

import dev.linewise.BadRecord;
import dev.linewise.DataException;
import dev.linewise.LineRecord;
import dev.linewise.UsageException;
import dev.linewise.internal.column.Batch;
import dev.linewise.internal.problem.Problem;
import dev.linewise.internal.query.Rows;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Steps through the good records of a batch, for those who take one record at a time. */
public class RecordView implements LineRecord {
  private static final String NO_RECORD = "no record has been read yet";

  private @Nullable Rows rows;
  private @Nullable FieldValues values;
  private Batch batch = new Batch();
  private int index;
  private boolean rejectedAny;

  /** The thread that is going through the batch; null between batches. */
  private @Nullable Thread reader;

  private final Consumer<BadRecord> skipped;
  private @Nullable KeptRecordDecoder decoder;
  private @Nullable KeptRecord lastCopy;

  /** For a reader that cannot take back a record once it has moved on. */
  public RecordView() {
    this(
        bad -> {
          throw new UsageException("a copy cannot be skipped here; reject the record itself");
        });
  }

  /** {@code skipped} gets the copies that are rejected under {@code on-error=skip}. */
  public RecordView(Consumer<BadRecord> skipped) {
    this.skipped = skipped;
  }

  /** Stands before the first record of these rows. */
  public final void open(Rows next) {
    standOn(next, -1);
    reader = Thread.currentThread();
  }

  final void standOn(Rows next, int row) {
    if (values == null || !next.equals(rows)) {
      values = new FieldValues(next);
    }
    rows = next;
    batch = next.batch();
    index = row;
    rejectedAny = false;
  }

  /** Whether {@link #reject} has been called in this batch. */
  protected final boolean hasRejected() {
    return rejectedAny;
  }

  /** Moves to the next good record; false if the batch has no more. */
  public final boolean advance() {
    while (index + 1 < batch.size()) {
      if (batch.isSelected(++index)) {
        return true;
      }
    }
    reader = null;
    return false;
  }

  public final Batch batch() {
    return batch;
  }

  /** The record's index in {@link #batch()}. */
  public final int index() {
    return index;
  }

  @Override
  public final String file() {
    return rows().file().name();
  }

  @Override
  public final @Nullable String input() {
    return rows().file().input();
  }

  @Override
  public final long line() {
    return batch.line(index);
  }

  @Override
  public final long endLine() {
    return batch.endLine(index);
  }

  @Override
  public final long number() {
    return batch.number(index);
  }

  @Override
  public final long offset() {
    return batch.offset(index);
  }

  @Override
  public final String text() {
    return batch.text(index);
  }

  @Override
  public final @Nullable String field(String name) {
    return values().column(name, index).string(batch, index);
  }

  @Override
  public final boolean hasValue(String name) {
    return values().hasValue(name, index);
  }

  @Override
  public final long longField(String name) {
    return values().asLong(name, index);
  }

  @Override
  public final double doubleField(String name) {
    return values().asDouble(name, index);
  }

  @Override
  public final BigDecimal decimalField(String name) {
    return values().asDecimal(name, index);
  }

  @Override
  public final boolean booleanField(String name) {
    return values().asBoolean(name, index);
  }

  @Override
  public final LocalDate dateField(String name) {
    return values().asDate(name, index);
  }

  @Override
  public final LocalDateTime dateTimeField(String name) {
    return values().asDateTime(name, index);
  }

  @Override
  public final Instant instantField(String name) {
    return values().asInstant(name, index, null);
  }

  @Override
  public final Instant instantField(String name, ZoneId zone) {
    return values().asInstant(name, index, zone);
  }

  @Override
  public final void reject(String reason) {
    batch.reject(index, Problem.malformed(reason));
    rejectedAny = true;
    if (!batch.skipsBadRecords() && !batch.keepsBadRecords()) {
      throw new DataException(file(), line(), reason);
    }
  }

  /**
   * Rejects the record of a copy if this thread is still in its batch, so that it is reported in
   * file order; else returns false.
   */
  final boolean rejectOriginal(KeptRecord copy, String reason) {
    if (!Thread.currentThread().equals(reader) || !rows().file().equals(copy.file)) {
      return false;
    }
    for (int row = Math.min(index, batch.size() - 1);
        row >= 0 && batch.offset(row) >= copy.offset();
        row--) {
      if (batch.offset(row) == copy.offset()) {
        batch.reject(row, Problem.malformed(reason));
        rejectedAny = true;
        return true;
      }
    }
    return false;
  }

  /** Ends the use of the batch, for a reader that stops inside one. */
  protected final void leaveBatch() {
    reader = null;
  }

  @Override
  public final LineRecord copy() {
    decoder = decoder != null ? decoder : new KeptRecordDecoder(this, skipped);
    lastCopy = new KeptRecord(rows().file(), batch, index, decoder, lastCopy);
    return lastCopy;
  }

  @Override
  public final List<String> fieldNames() {
    return rows().file().fields().names();
  }

  private FieldValues values() {
    return requireNonNull(values, NO_RECORD);
  }

  private Rows rows() {
    return requireNonNull(rows, NO_RECORD);
  }
}
