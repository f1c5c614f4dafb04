package dev.linewise.internal.exec;

import dev.linewise.DataException;
import dev.linewise.ReadOptions;
import dev.linewise.internal.column.OnError;
import dev.linewise.internal.exec.pipeline.Pipeline;
import dev.linewise.internal.query.Query;
import dev.linewise.internal.query.RowSink;
import dev.linewise.internal.query.Rows;
import dev.linewise.internal.query.UnseenFieldCheck;
import dev.linewise.internal.query.input.InputFile;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;

/**
 * Tells a mistyped field or tag from a rare one where no reader sees all the records. It reads each
 * input until all names have been met, which is usually in its first batch.
 */
final class NameSearch implements RowSink {
  private final Query query;
  private final UnseenFieldCheck unseen;

  private NameSearch(Query query, UnseenFieldCheck unseen) {
    this.query = query;
    this.unseen = unseen;
  }

  /** Throws if no record of an input has a name that the check has not seen so far. */
  static void run(List<InputFile> files, Query asked, UnseenFieldCheck unseen, int threads) {
    Query query = Query.ofFields(asked.depth() == Query.Depth.FIELDS ? asked.fields() : List.of());
    ReadOptions skipping = OnError.SKIP.asOptions();
    Map<String, List<InputFile>> byInputAndFormat = new LinkedHashMap<>();
    for (InputFile file : files) {
      if (file.isPipe()) {
        return;
      }
      if (unseen.awaits(file, query)) {
        String key = file.input() + " " + file.format().name();
        InputFile searched = file.with(skipping);
        // No row is shown, so _row is not worth counting for.
        searched.setRowsBefore(0);
        byInputAndFormat.computeIfAbsent(key, any -> new ArrayList<>()).add(searched);
      }
    }
    NameSearch search = new NameSearch(query, unseen);
    for (List<InputFile> same : byInputAndFormat.values()) {
      try {
        new Pipeline(same, query).threads(threads).noting(unseen).run(() -> search);
      } catch (CancellationException allMet) {
        // The rest of these files can tell no more.
      } catch (DataException e) {
        // The failure may hide the name, and is for the reader that meets it to report.
        return;
      }
    }
    unseen.check();
  }

  @Override
  public synchronized void accept(Rows rows) {
    unseen.merge(rows.unseen());
    unseen.sawRecord(rows.file());
    if (!unseen.awaits(rows.file(), query)) {
      throw new CancellationException();
    }
  }
}
