package dev.linewise.cli.print;

import dev.linewise.internal.column.Batch;
import dev.linewise.internal.query.RowSink;
import dev.linewise.internal.query.Rows;
import dev.linewise.internal.query.input.InputFile;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Prints each row that fits a filter with the records around it, each once. A batch brings the rows
 * near its matches and near its ends. Which of those are printed is settled in file order.
 */
public final class Context {
  private record Held(InputFile file, long number, boolean fits, Runnable print) {}

  private final RecordPrinter printer;
  private final int records;

  /** The rows that a match in the next records would bring. */
  private final Deque<Held> recent = new ArrayDeque<>();

  private @Nullable Held lastMatch;

  /** It takes rows of a query with a context of this many records. */
  public Context(RecordPrinter printer, int records) {
    this.printer = printer;
    this.records = records;
  }

  public RowSink newSink() {
    RecordPrinter.Sink sink = printer.newSink();
    List<Held> held = new ArrayList<>();
    return new RowSink() {
      @Override
      public void accept(Rows rows) {
        Batch batch = rows.batch();
        for (int row = 0; row < batch.size(); row++) {
          held.add(
              new Held(
                  rows.file(), batch.number(row), batch.isSelected(row), sink.hold(rows, row)));
        }
      }

      @Override
      public boolean ordered() {
        return true;
      }

      @Override
      public void commit() {
        held.forEach(Context.this::take);
        held.clear();
        sink.commit();
      }
    };
  }

  private void take(Held row) {
    while (!recent.isEmpty() && !isNear(recent.peek(), row)) {
      recent.remove();
    }
    if (row.fits) {
      recent.forEach(before -> before.print.run());
      recent.clear();
      lastMatch = row;
    }
    if (lastMatch != null && isNear(lastMatch, row)) {
      row.print.run();
    } else {
      recent.add(row);
    }
  }

  private boolean isNear(Held earlier, Held later) {
    return earlier.file.equals(later.file) && later.number - earlier.number <= records;
  }
}
