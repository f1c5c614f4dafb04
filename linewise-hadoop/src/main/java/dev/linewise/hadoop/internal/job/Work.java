package dev.linewise.hadoop.internal.job;

import dev.linewise.internal.op.keys.KeyDealer;
import java.io.IOException;
import java.util.function.DoubleConsumer;

/** What one attempt of a task does with its items. */
interface Work {
  /** Takes the next item, and tells {@code progress} now and then what part of it is done. */
  void accept(byte[] item, DoubleConsumer progress) throws IOException;

  /** Called after the last item, unless one failed. */
  default void finish() throws IOException {}

  /** The kinds of work. Each is set up from bytes that all tasks of a job share. */
  enum Kind {
    PLAN,
    READ,
    MERGE,
    KEYS;

    Work start(byte[] setup, Attempt attempt, KeyDealer.Chunks shuffle) {
      return switch (this) {
        case PLAN -> JobScanRunner.work(attempt);
        case READ, MERGE -> OperatorWork.start(setup, this == MERGE, attempt);
        case KEYS -> new KeyWork(setup, attempt, shuffle);
      };
    }
  }
}
