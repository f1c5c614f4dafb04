package dev.linewise.internal.exec;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.linewise.ReadOptions;
import dev.linewise.internal.io.Pipe;
import dev.linewise.internal.io.storage.LocalStorage;
import dev.linewise.internal.problem.OptionSyntax;
import dev.linewise.internal.query.Query;
import dev.linewise.internal.query.RowSink;
import dev.linewise.internal.query.Rows;
import dev.linewise.internal.query.input.InputFile;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SlowPipeTest {
  @ParameterizedTest
  @CsvSource({"lines,true", "lines,false", "kv,true", "jsonl,true", "json,true", "json,false"})
  void eachLineIsGivenOutBeforeTheNextIsWritten(String format, boolean onThreads) throws Exception {
    java.nio.channels.Pipe channel = java.nio.channels.Pipe.open();
    Pipe pipe = new Pipe("-", () -> Channels.newInputStream(channel.source()));
    InputFile file =
        new InputFile(
            pipe,
            new LocalStorage(),
            null,
            ReadOptions.of(Map.of("format", format)),
            OptionSyntax.PLAIN);
    Scan scan = new Scan(List.of(file), Query.of(List.of()), 3);
    BlockingQueue<String> given = new LinkedBlockingQueue<>();
    Runnable reading =
        onThreads ? () -> scan.run(() -> sink(given), bad -> {}) : () -> read(scan, given);
    CompletableFuture<Void> done =
        CompletableFuture.runAsync(reading, work -> new Thread(work).start());

    try (OutputStream out = Channels.newOutputStream(channel.sink())) {
      for (String[] step :
          new String[][] {
            {"{}\n", "1 {}"}, {"{}\r\n{\"a\":[1,2,3]", "2 {}"}, {"}\n", "3 {\"a\":[1,2,3]}"}
          }) {
        out.write(step[0].getBytes(UTF_8));
        assertThat(given.poll(20, TimeUnit.SECONDS)).isEqualTo(step[1]);
      }
    }
    done.get();
    assertThat(given).isEmpty();
  }

  private static void read(Scan scan, BlockingQueue<String> given) {
    RowSink sink = sink(given);
    try (ScanReader reader = scan.open(bad -> {})) {
      for (Rows rows; (rows = reader.next()) != null; sink.commit()) {
        sink.accept(rows);
      }
    }
  }

  private static RowSink sink(BlockingQueue<String> given) {
    List<String> held = new ArrayList<>();
    return new RowSink() {
      @Override
      public void accept(Rows rows) {
        for (int row = 0; row < rows.batch().size(); row++) {
          held.add(rows.batch().line(row) + " " + rows.batch().text(row));
        }
      }

      @Override
      public boolean ordered() {
        return true;
      }

      @Override
      public void commit() {
        given.addAll(held);
        held.clear();
      }
    };
  }
}
