package dev.linewise.hadoop.internal.job;

import dev.linewise.hadoop.internal.job.JobFolder.Channel;
import dev.linewise.internal.bytes.Wire;
import dev.linewise.internal.exec.split.Split;
import dev.linewise.internal.exec.split.SplitReader;
import dev.linewise.internal.op.Check;
import dev.linewise.internal.op.keys.KeyCheck;
import dev.linewise.internal.op.keys.KeyDealer;
import dev.linewise.internal.query.Rows;
import java.util.function.DoubleConsumer;

/**
 * A map task's side of finding repeated keys: it reads its splits, and sends their keys into the
 * shuffle, by part.
 */
final class KeyWork implements Work {
  private final Attempt attempt;
  private final KeyDealer dealer;

  KeyWork(byte[] setup, Attempt attempt, KeyDealer.Chunks shuffle) {
    this.attempt = attempt;
    dealer = new KeyDealer(new Wire.Reader(setup).number(), shuffle);
  }

  static byte[] setup(KeyCheck keys) {
    return new Wire.Writer().number(keys.seed()).toBytes();
  }

  static byte[] item(Split split, KeyDealer.Numbering numbering) {
    return new Wire.Writer()
        .bytes(split.toBytes())
        .number(numbering.file())
        .number(numbering.firstKey())
        .toBytes();
  }

  @Override
  public void accept(byte[] item, DoubleConsumer progress) {
    Wire.Reader in = new Wire.Reader(item);
    Split split = Split.fromBytes(in.bytes(), attempt.storage());
    KeyDealer.Numbering numbering = new KeyDealer.Numbering(in.count(), in.count());
    // The job before this one has reported the bad records.
    try (SplitReader reader = new SplitReader(split, new Check().query(), bad -> {})) {
      for (Rows rows; (rows = reader.next()) != null; ) {
        dealer.add(rows, numbering);
        progress.accept(reader.progress(reader.position().offset()));
      }
    }
  }

  @Override
  public void finish() {
    dealer.flush();
    attempt.emit(Channel.RESULTS, new byte[0]);
  }
}
