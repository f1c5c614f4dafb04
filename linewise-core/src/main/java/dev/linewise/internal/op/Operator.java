package dev.linewise.internal.op;

import dev.linewise.BadRecord;
import dev.linewise.internal.exec.Scan;
import dev.linewise.internal.exec.split.Split;
import dev.linewise.internal.exec.split.SplitReader;
import dev.linewise.internal.op.write.FolderLayout;
import dev.linewise.internal.op.write.GroupFiles;
import dev.linewise.internal.query.Query;
import dev.linewise.internal.query.RowSink;
import dev.linewise.internal.query.Rows;
import java.io.Serializable;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What a command does with the rows of a {@link Scan}, in a form that any engine runs. Each thread
 * or task feeds a part of its own, and the engine merges the parts into one, in any order. Tasks
 * get the operator serialized.
 *
 * <p>An operator whose parts keep no result leaves the three merging methods as they are.
 */
public interface Operator<P extends RowSink> extends Serializable {
  /** A word for it, in the names of jobs. */
  String name();

  /**
   * Makes the parts of one process or task. They get the files of the {@link #output}, unless there
   * is none or they only merge.
   */
  Supplier<P> parts(@Nullable GroupFiles files);

  /** A folder that the parts write, which must be new, and what goes into it. */
  record Output(String folder, FolderLayout layout) implements Serializable {}

  default @Nullable Output output() {
    return null;
  }

  default void merge(P into, P other) {}

  /** Merges what {@link #toBytes} gave in a task. */
  default void merge(P into, byte[] other) {}

  default byte[] toBytes(P part) {
    return new byte[0];
  }

  /** Runs it on this process's threads, and returns the merged part. */
  default P run(Scan scan, @Nullable GroupFiles files, Consumer<BadRecord> skipped) {
    List<P> parts = scan.run(parts(files), skipped);
    P whole = parts.remove(0);
    // A part's memory is free as soon as it is merged.
    while (!parts.isEmpty()) {
      merge(whole, parts.remove(0));
    }
    return whole;
  }

  /** Feeds a part the rest of one split, on the calling thread. */
  default void feed(P part, SplitReader reader, Runnable afterEachBatch) {
    for (Rows rows; part.wantsMore() && (rows = reader.next()) != null; ) {
      part.accept(rows);
      part.commit();
      afterEachBatch.run();
    }
    reader.reportSkipped();
    part.endOfFile(reader.file(), reader.position());
  }

  /** A new part that has read one split of a query that writes nothing. */
  default P read(Split split, Query query, Consumer<BadRecord> skipped) {
    P part = parts(null).get();
    try (SplitReader reader = new SplitReader(split, query, skipped)) {
      feed(part, reader, () -> {});
    }
    return part;
  }
}
