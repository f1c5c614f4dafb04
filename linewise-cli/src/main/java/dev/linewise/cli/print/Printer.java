package dev.linewise.cli.print;

import dev.linewise.internal.op.write.Encoding;
import dev.linewise.internal.op.write.OutputColumn;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Prints rows under their names. Until there is a row or {@link #finish}, it prints nothing. */
public interface Printer extends AutoCloseable {
  /** A printer in this encoding or, for null, of a table. */
  static Printer of(@Nullable Encoding encoding, List<String> names, Console console) {
    return encoding == null
        ? new TablePrinter(OutputColumn.of(names), console)
        : new EncodedPrinter(encoding, names, console);
  }

  /** Takes a row of strings, longs, numerals, and nulls for missing values. */
  void row(List<? extends @Nullable Object> cells);

  /** Takes the rows from index 0 up to {@code count}, which several threads may ask for. */
  default void rows(int count, IntFunction<List<@Nullable Object>> rows, int threads) {
    for (int index = 0; index < count; index++) {
      row(rows.apply(index));
    }
  }

  /** Prints what is held back, and the names even if there was no row. */
  void finish();

  /** Prints the rows that came before a failure. */
  @Override
  void close();
}
