package dev.linewise.cli.print;

import dev.linewise.internal.op.write.BatchEncoder;
import dev.linewise.internal.op.write.FileFormat;
import dev.linewise.internal.op.write.OutBuffer;
import dev.linewise.internal.op.write.RowFile;
import dev.linewise.internal.query.Rows;
import java.io.IOException;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/**
 * Prints records for programs to read. Threads encode side by side, and take turns only to write.
 */
final class FilePrinter implements RecordPrinter {
  private final FileFormat format;
  private final Console console;
  private final int threads;
  private @Nullable RowFile file;

  /** Single rows, which any sink may have prepared. */
  private final OutBuffer held = new OutBuffer();

  FilePrinter(FileFormat format, Console console, int threads) {
    this.format = format;
    this.console = console;
    this.threads = threads;
  }

  @Override
  public Sink newSink() {
    BatchEncoder encoder = format.newEncoder();
    OutBuffer buffer = new OutBuffer();
    return new Sink() {
      @Override
      public void accept(Rows rows) {
        encoder.encode(rows, buffer);
      }

      @Override
      public Runnable hold(Rows rows, int row) {
        OutBuffer line = new OutBuffer();
        encoder.open(rows);
        encoder.encode(row, row + 1, line);
        return () -> held.take(line);
      }

      @Override
      public void commit() {
        print(held);
        print(buffer);
      }
    };
  }

  @Override
  public void finish() {
    Uncheck.run(() -> file().finish());
  }

  @Override
  public void close() {
    if (file != null) {
      file.close();
    }
  }

  private void print(OutBuffer rows) {
    if (rows.size() > 0) {
      console.countGuardedCells(rows.takeGuardedCells());
      Uncheck.run(() -> file().write(rows));
    }
  }

  private RowFile file() throws IOException {
    if (file == null) {
      console.countGuardedCells(format.guardedNames());
      file = format.open(console.stream(), threads);
    }
    return file;
  }
}
