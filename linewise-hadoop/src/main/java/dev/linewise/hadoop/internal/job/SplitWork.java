package dev.linewise.hadoop.internal.job;

import dev.linewise.BadRecord;
import dev.linewise.hadoop.internal.job.JobFolder.Channel;
import dev.linewise.internal.bytes.Wire;
import dev.linewise.internal.read.RowSink;
import dev.linewise.internal.read.Rows;
import dev.linewise.internal.read.Selection;
import dev.linewise.internal.read.Split;
import dev.linewise.internal.read.SplitReader;
import java.io.IOException;
import java.util.List;
import java.util.function.DoubleConsumer;

/** Reads splits into the same sinks as a pipeline does, a batch at a time. */
final class SplitWork implements Work {
  /** Ends the sinks' work, and gives what the client is to merge. */
  interface Result {
    byte[] finish() throws IOException;
  }

  private final Attempt attempt;
  private final Selection selection;
  private final List<RowSink> sinks;
  private final Result result;

  SplitWork(Attempt attempt, Selection selection, List<RowSink> sinks, Result result) {
    this.attempt = attempt;
    this.selection = selection;
    this.sinks = sinks;
    this.result = result;
  }

  @Override
  public void accept(byte[] item, DoubleConsumer progress) {
    Split split = Split.fromBytes(item, attempt.store());
    try (SplitReader reader = new SplitReader(split, selection, this::skip)) {
      for (Rows rows = reader.next(); rows != null; rows = reader.next()) {
        for (RowSink sink : sinks) {
          sink.accept(rows);
          sink.commit();
        }
        progress.accept(reader.progress(reader.mark().offset()));
      }
      sinks.forEach(sink -> sink.endOfFile(split.file(), reader.mark()));
    }
  }

  @Override
  public void finish() throws IOException {
    attempt.emit(Channel.RESULTS, result.finish());
  }

  private void skip(BadRecord bad) {
    Wire.Writer out = new Wire.Writer().text(bad.file()).number(bad.line());
    attempt.emit(Channel.SKIPPED, out.text(bad.reason()).text(bad.text()).toBytes());
  }

  static BadRecord skipped(byte[] entry) {
    Wire.Reader in = new Wire.Reader(entry);
    return new BadRecord(in.text(), in.number(), in.text(), in.text());
  }

  static Wire.Writer write(Selection selection) {
    Wire.Writer out = new Wire.Writer().texts(selection.fields()).text(selection.depth().name());
    return out.number(selection.firstLine()).number(selection.lastLine());
  }

  static Selection readSelection(Wire.Reader in) {
    return new Selection(in.texts(), Selection.Depth.valueOf(in.text()), in.number(), in.number());
  }
}
