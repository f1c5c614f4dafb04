package dev.linewise.cli.print;

import dev.linewise.internal.exec.plan.Parallel;
import dev.linewise.internal.op.write.Encoding;
import dev.linewise.internal.op.write.OutBuffer;
import dev.linewise.internal.op.write.OutputColumn;
import dev.linewise.internal.op.write.RowEncoder;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Prints rows for programs to read. */
final class EncodedPrinter implements Printer {
  private static final int MOST_HELD = 64 << 10;
  private static final int PAGE = 16_384;

  private final Encoding encoding;
  private final List<OutputColumn> columns;
  private final Console console;
  private final RowEncoder encoder;
  private final OutBuffer held = new OutBuffer();
  private boolean anyRow;

  EncodedPrinter(Encoding encoding, List<String> names, Console console) {
    this.encoding = encoding;
    columns = OutputColumn.of(names);
    this.console = console;
    encoder = new RowEncoder(encoding, columns);
    encoder.header(held);
  }

  @Override
  public void row(List<? extends @Nullable Object> cells) {
    anyRow = true;
    encoder.encode(cells, held);
    if (held.size() > MOST_HELD) {
      finish();
    }
  }

  @Override
  public void rows(int count, IntFunction<List<@Nullable Object>> rows, int threads) {
    finish();
    for (int from = 0; from < count; ) {
      List<Integer> starts = new ArrayList<>();
      for (; from < count && starts.size() < 2 * threads; from += Math.min(PAGE, count - from)) {
        starts.add(from);
      }
      Parallel.map(starts, threads, start -> page(rows, start, Math.min(PAGE, count - start)))
          .forEach(console::print);
    }
  }

  private OutBuffer page(IntFunction<List<@Nullable Object>> rows, int start, int count) {
    RowEncoder own = new RowEncoder(encoding, columns);
    OutBuffer page = new OutBuffer();
    for (int index = start; index < start + count; index++) {
      own.encode(rows.apply(index), page);
    }
    return page;
  }

  @Override
  public void finish() {
    if (held.size() > 0) {
      console.print(held);
    }
  }

  @Override
  public void close() {
    if (anyRow) {
      finish();
    }
  }
}
