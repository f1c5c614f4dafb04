package dev.linewise.cli.print;

import dev.linewise.internal.column.FieldNames;
import dev.linewise.internal.op.write.Encoding;
import dev.linewise.internal.op.write.OriginalTop;
import dev.linewise.internal.query.RowSink;
import dev.linewise.internal.query.Rows;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Prints rows under their names. Until there is a row or {@link #finish}, it prints nothing. */
public interface Printer extends AutoCloseable {
  /** A printer in this encoding or, for null, of a table. */
  static Printer of(@Nullable Encoding encoding, List<String> names, Console console) {
    return encoding == null
        ? new TablePrinter(names, console)
        : new EncodedPrinter(encoding, names, console);
  }

  /** A printer of records as they were, below their header. */
  static Printer ofOriginal(OriginalTop top, Console console) {
    EncodedPrinter printer =
        new EncodedPrinter(Encoding.ORIGINAL, List.of(FieldNames.TEXT), console);
    top.addHeader(printer.held);
    return printer;
  }

  /** Takes a row of strings, longs, numerals, and nulls for missing values. */
  void row(List<? extends @Nullable Object> cells);

  /** Takes the rows from index 0 up to {@code count}, which several threads may ask for. */
  default void rows(int count, IntFunction<List<@Nullable Object>> rows, int threads) {
    for (int index = 0; index < count; index++) {
      row(rows.apply(index));
    }
  }

  /** One thread's way to print records whose selected fields are the names. */
  RecordSink newSink();

  /** Says that rows may come slowly, so that none should be held back for long. */
  default void expectPauses() {}

  /** Takes batches, or single rows of them. */
  interface RecordSink extends RowSink {
    @Override
    default boolean ordered() {
      return true;
    }

    /** A way to print this row later, when its batch is gone. Run it only while committing. */
    Runnable hold(Rows rows, int row);
  }

  /** Prints what is held back, and the names even if there was no row. */
  void finish();

  /** Prints the rows that came before a failure. */
  @Override
  void close();
}
