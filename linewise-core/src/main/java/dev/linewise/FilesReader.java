package dev.linewise;

import dev.linewise.internal.exec.ScanReader;
import dev.linewise.internal.op.record.RecordView;
import dev.linewise.internal.query.Rows;
import java.util.Iterator;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.function.Consumer;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/** The records of a scan, one at a time. */
final class FilesReader extends RecordView implements RecordReader {
  private final ScanReader batches;

  FilesReader(ScanReader batches, Consumer<BadRecord> skipped) {
    super(skipped);
    this.batches = batches;
  }

  @Override
  public boolean next() {
    while (!advance()) {
      Rows rows = batches.next();
      if (rows == null) {
        return false;
      }
      open(rows);
    }
    return true;
  }

  @Override
  public Iterator<LineRecord> iterator() {
    return Spliterators.iterator(spliterator());
  }

  @Override
  public Spliterator<LineRecord> spliterator() {
    return new Spliterators.AbstractSpliterator<>(
        Long.MAX_VALUE, Spliterator.ORDERED | Spliterator.NONNULL) {
      @Override
      public boolean tryAdvance(Consumer<? super LineRecord> action) {
        boolean found = next();
        if (found) {
          action.accept(copy());
        }
        return found;
      }
    };
  }

  @Override
  public Stream<LineRecord> stream() {
    return StreamSupport.stream(spliterator(), false).onClose(this::close);
  }

  @Override
  public void close() {
    leaveBatch();
    try (batches) {
      if (hasRejected()) {
        batches.reportSkipped();
      }
    }
  }
}
