package dev.linewise.cli.print;

import dev.linewise.internal.op.write.FileFormat;
import dev.linewise.internal.op.write.OutputColumn;
import dev.linewise.internal.query.RowSink;
import dev.linewise.internal.query.Rows;
import java.util.List;

/**
 * Prints records under their columns' names. Until there is a row or {@link #finish}, it prints
 * nothing.
 */
public interface RecordPrinter extends AutoCloseable {
  static RecordPrinter ofTable(List<OutputColumn> columns, Console console) {
    return new TablePrinter(columns, console);
  }

  static RecordPrinter of(FileFormat format, Console console, int threads) {
    return new FilePrinter(format, console, threads);
  }

  /** One thread's way to print. */
  Sink newSink();

  /** Says that rows may come slowly, so that none should be held back for long. */
  default void expectPauses() {}

  /** Takes batches, or single rows of them. */
  interface Sink extends RowSink {
    @Override
    default boolean ordered() {
      return true;
    }

    /** A way to print this row later, when its batch is gone. Run it only while committing. */
    Runnable hold(Rows rows, int row);
  }

  /** Prints what is held back, and the names even if there was no row. */
  void finish();

  /** Prints the rows that came before a failure, if they can stand alone. */
  @Override
  void close();
}
