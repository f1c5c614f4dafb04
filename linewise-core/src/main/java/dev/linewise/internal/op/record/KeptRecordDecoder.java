package dev.linewise.internal.op.record;

import dev.linewise.BadRecord;
import dev.linewise.LineRecord;
import dev.linewise.internal.bytes.Window;
import dev.linewise.internal.column.Frames;
import dev.linewise.internal.column.ScanPosition;
import dev.linewise.internal.query.Query;
import dev.linewise.internal.query.Rows;
import dev.linewise.internal.query.input.InputFile;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Decodes the kept records of one read again, each as a batch of one. So they have no decoder of
 * their own, and give just what the view gave. Each thread has a batch of its own.
 */
final class KeptRecordDecoder {
  /** Weak, since kept records must hold no batch in memory. */
  private final WeakReference<RecordView> origin;

  private final Consumer<BadRecord> skipped;

  @SuppressWarnings("ThreadLocalUsage") // it must go when the read's records do
  private final ThreadLocal<Stage> stages = ThreadLocal.withInitial(Stage::new);

  KeptRecordDecoder(RecordView origin, Consumer<BadRecord> skipped) {
    this.origin = new WeakReference<>(origin);
    this.skipped = skipped;
  }

  /** A view of the record, until this thread asks for another. */
  LineRecord view(KeptRecord record) {
    return stages.get().view(record);
  }

  void skip(KeptRecord record, BadRecord bad) {
    RecordView view = origin.get();
    if (view == null || !view.rejectOriginal(record, bad.reason())) {
      skipped.accept(bad);
    }
  }

  /** It must not refer to a record or to the decoder, or its thread would keep those alive. */
  private static final class Stage {
    private final Window window = new Window(0);
    private final Frames frames = new Frames();
    private final RecordView view = new RecordView();

    /** Decodes all the fields that have been asked of the file. */
    private Rows rows = new Rows(Query.of(List.of()));

    private @Nullable InputFile file;
    private byte @Nullable [] loaded;

    LineRecord view(KeptRecord record) {
      if (file != null
          && !file.equals(record.file)
          && !file.syntax().sameAs(record.file.syntax())) {
        forgetFields();
      }
      if (loaded != record.bytes) {
        load(record);
      }
      if (rows.batch().size() <= record.row) {
        // The failure may lie in a field that was asked only of other records.
        forgetFields();
        load(record);
      }
      view.standOn(rows, record.row);
      return view;
    }

    private void forgetFields() {
      rows = new Rows(Query.of(List.of()));
      loaded = null;
    }

    private void load(KeptRecord record) {
      loaded = null;
      file = record.file;
      int end = record.place + record.bytes.length;
      window.ensureCapacity(end + 1);
      System.arraycopy(record.bytes, 0, window.bytes, record.place, record.bytes.length);
      window.bytes[end] = '\n';
      window.to = end + 1;
      frames.clear();
      frames.add(record.place, end, 0);
      frames.details = record.details;
      if (record.problem != null) {
        frames.rejectLast(record.problem);
      }
      ScanPosition before =
          new ScanPosition(record.offset(), record.line() - 1, record.number() - 1, 0, 0);
      rows.open(record.file);
      rows.load(window, record.place, frames, before);
      loaded = record.bytes;
    }
  }
}
