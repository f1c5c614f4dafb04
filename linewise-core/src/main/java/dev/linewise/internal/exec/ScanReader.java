package dev.linewise.internal.exec;

import dev.linewise.BadRecord;
import dev.linewise.internal.exec.split.Checkpoint;
import dev.linewise.internal.exec.split.Split;
import dev.linewise.internal.exec.split.SplitReader;
import dev.linewise.internal.query.Query;
import dev.linewise.internal.query.Rows;
import dev.linewise.internal.query.UnseenFieldCheck;
import dev.linewise.internal.query.input.InputFile;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The batches of a {@link Scan}, in file order and on the calling thread. */
public final class ScanReader implements AutoCloseable {
  private final Scan scan;
  private final Consumer<BadRecord> skipped;
  private final UnseenFieldCheck unseen = new UnseenFieldCheck();
  private final Deque<Supplier<SplitReader>> unread = new ArrayDeque<>();
  private @Nullable SplitReader reader;

  ScanReader(Scan scan, Consumer<BadRecord> skipped) {
    this.scan = scan;
    this.skipped = skipped;
    for (Scan.Pass pass : scan.passes()) {
      for (InputFile file : pass.files()) {
        unread.add(() -> open(file, pass.query()));
      }
    }
  }

  /**
   * The next batch, which may have no selected row; null after the last. In place of that null, it
   * throws for a field or tag that no record had.
   */
  public @Nullable Rows next() {
    while (reader != null || !unread.isEmpty()) {
      SplitReader current = reader != null ? reader : unread.remove().get();
      reader = current;
      Rows rows = current.next();
      if (rows != null) {
        return rows;
      }
      unseen.merge(current.unseen());
      reader = null;
      current.close();
      if (unread.isEmpty()) {
        scan.checkNames(unseen);
      }
    }
    return null;
  }

  /** Passes on the last batch's skipped records now, for a caller that will not ask for another. */
  public void reportSkipped() {
    if (reader != null) {
      reader.reportSkipped();
    }
  }

  private SplitReader open(InputFile file, Query query) {
    Checkpoint start = query.firstLine() > 1 ? scan.start(file, query) : null;
    Split split =
        start != null && start.cut() > 0
            ? new Split(file, start.cut(), file.length(), start, null)
            : Split.whole(file);
    return new SplitReader(split, query, skipped);
  }

  @Override
  public void close() {
    unread.clear();
    SplitReader open = reader;
    reader = null;
    if (open != null) {
      open.close();
    }
  }
}
