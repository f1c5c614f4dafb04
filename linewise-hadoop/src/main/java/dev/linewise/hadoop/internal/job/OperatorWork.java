package dev.linewise.hadoop.internal.job;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.linewise.BadRecord;
import dev.linewise.hadoop.internal.Entries;
import dev.linewise.hadoop.internal.job.JobFolder.Channel;
import dev.linewise.internal.bytes.Wire;
import dev.linewise.internal.exec.split.Split;
import dev.linewise.internal.exec.split.SplitReader;
import dev.linewise.internal.op.Operator;
import dev.linewise.internal.op.write.GroupFiles;
import dev.linewise.internal.problem.Faults;
import dev.linewise.internal.query.LineRanges;
import dev.linewise.internal.query.Query;
import dev.linewise.internal.query.RowSink;
import dev.linewise.internal.query.UnseenFieldCheck;
import java.io.IOException;
import java.io.Serializable;
import java.util.function.DoubleConsumer;
import org.apache.commons.lang3.SerializationUtils;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** A task's side of running an operator: it feeds one part, and emits that for merging. */
final class OperatorWork<P extends RowSink> implements Work {
  /** What all tasks of a job are told; {@code parent} is where they write files, if they do. */
  record Setup(Operator<?> operator, Query query, @Nullable String parent) implements Serializable {
    byte[] toBytes() {
      return SerializationUtils.serialize(this);
    }
  }

  /** A part, and the names that its records have shown. */
  static final class Result<P extends RowSink> {
    final P part;
    final UnseenFieldCheck unseen = new UnseenFieldCheck();
    private final Operator<P> operator;

    Result(Operator<P> operator, @Nullable GroupFiles files) {
      this.operator = operator;
      part = operator.parts(files).get();
    }

    void merge(byte[] other) {
      Wire.Reader in = new Wire.Reader(other);
      unseen.merge(in.bytes());
      operator.merge(part, in.bytes());
    }

    byte[] toBytes() {
      return new Wire.Writer().bytes(unseen.toBytes()).bytes(operator.toBytes(part)).toBytes();
    }
  }

  private final Attempt attempt;
  private final Query query;
  private final boolean merging;
  private final @Nullable TaskFolder folder;
  private final Result<P> result;

  private OperatorWork(Operator<P> operator, Setup setup, boolean merging, Attempt attempt) {
    this.attempt = attempt;
    query = setup.query;
    this.merging = merging;
    Operator.Output output = operator.output();
    folder =
        output == null || setup.parent == null
            ? null
            : new TaskFolder(attempt, setup.parent, output.layout());
    result = new Result<>(operator, folder == null ? null : folder.files);
  }

  /** Its items are those of {@link #item} or, when merging, the paths of earlier tasks' results. */
  static Work start(byte[] bytes, boolean merging, Attempt attempt) {
    Setup setup = SerializationUtils.deserialize(bytes);
    return new OperatorWork<>(setup.operator, setup, merging, attempt);
  }

  static byte[] item(Split split, LineRanges lines) {
    Wire.Writer out = new Wire.Writer().bytes(split.toBytes());
    lines.write(out);
    return out.toBytes();
  }

  @Override
  public void accept(byte[] item, DoubleConsumer progress) throws IOException {
    if (merging) {
      Entries.forEach(attempt.fs(), new Path(new String(item, UTF_8)), result::merge);
      return;
    }
    Wire.Reader in = new Wire.Reader(item);
    Split split = Split.fromBytes(in.bytes(), attempt.storage());
    try (SplitReader reader =
        new SplitReader(split, query.onLines(LineRanges.read(in)), this::skip)) {
      result.operator.feed(
          result.part, reader, () -> progress.accept(reader.progress(reader.position().offset())));
      result.unseen.merge(reader.unseen());
    }
  }

  @Override
  public void finish() throws IOException {
    if (folder != null) {
      folder.finish();
    }
    attempt.emit(Channel.RESULTS, result.toBytes());
  }

  private void skip(BadRecord bad) {
    attempt.emit(Channel.SKIPPED, Faults.write(bad, new Wire.Writer()).toBytes());
  }
}
