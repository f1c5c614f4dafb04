package dev.linewise.internal.exec.pipeline;

import dev.linewise.internal.bytes.Window;
import dev.linewise.internal.column.ScanPosition;
import dev.linewise.internal.exec.split.Waits;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;

/**
 * What one block of a file leaves for the next: its confirmed position and its unfinished record.
 * The next block's worker waits here until that is known.
 */
final class CarryOver {
  /**
   * @param position that of the tail's start
   * @param tail the start of a record that the block did not finish
   * @param retrySize how large the tail must grow before it is worth scanning again
   * @param skip bytes still to drop before the first record, which lies in a later block
   */
  record State(ScanPosition position, Window tail, int retrySize, long skip) {}

  /** The block before is usually about to finish, and waking a thread costs more than this. */
  private static final int SPINS = 5_000;

  private final CountDownLatch given = new CountDownLatch(1);
  private @Nullable State carry;

  /** What the first block of a file starts from. */
  static CarryOver of(ScanPosition start, long skip) {
    CarryOver carryOver = new CarryOver();
    carryOver.give(new State(start, new Window(0), 0, skip));
    return carryOver;
  }

  /** Null says that no more of the file is wanted. Only the first call counts. */
  void give(@Nullable State value) {
    if (!isGiven()) {
      carry = value;
      given.countDown();
    }
  }

  boolean isGiven() {
    return given.getCount() == 0;
  }

  @Nullable State take() {
    for (int i = 0; i < SPINS && !isGiven(); i++) {
      Thread.onSpinWait();
    }
    Waits.uninterruptibly(given::await);
    State value = carry;
    carry = null;
    return value;
  }
}
