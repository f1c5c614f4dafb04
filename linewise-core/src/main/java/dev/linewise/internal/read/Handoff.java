package dev.linewise.internal.read;

import dev.linewise.internal.bytes.Window;
import dev.linewise.internal.format.Mark;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;

/** Carries the confirmed position from one block of a file to the next. */
final class Handoff {
  /**
   * @param mark what precedes the tail
   * @param tail the start of a record that the block did not finish
   * @param retrySize how large the tail must grow before it is worth scanning again
   * @param skip bytes still to drop before the first record, which lies in a later block
   */
  record Carry(Mark mark, Window tail, int retrySize, long skip) {}

  /** The block before is usually about to finish, and waking a thread costs more than this. */
  private static final int SPINS = 5_000;

  private final CountDownLatch given = new CountDownLatch(1);
  private @Nullable Carry carry;

  /** A handoff to the first block of a file. */
  static Handoff of(Mark start, long skip) {
    Handoff handoff = new Handoff();
    handoff.give(new Carry(start, new Window(0), 0, skip));
    return handoff;
  }

  /** Null says that no more of the file is wanted. Only the first call counts. */
  void give(@Nullable Carry value) {
    if (!isGiven()) {
      carry = value;
      given.countDown();
    }
  }

  boolean isGiven() {
    return given.getCount() == 0;
  }

  @Nullable Carry take() {
    for (int i = 0; i < SPINS && !isGiven(); i++) {
      Thread.onSpinWait();
    }
    Turns.uninterruptibly(given::await);
    Carry value = carry;
    carry = null;
    return value;
  }
}
