package dev.linewise.internal.format.parse;

import dev.linewise.internal.bytes.Window;
import dev.linewise.internal.format.Batch;

/**
 * Copies of some of a batch's records, each followed by an LF. One parser can read them all, and
 * never sees what stood between them.
 */
public final class Gathered {

  private static final int LARGEST_KEPT = 8 << 20;

  private Window copies = new Window(0);
  private int[] starts = {};

  public void clear(Batch batch) {
    if (copies.bytes.length > LARGEST_KEPT) {
      copies = new Window(0);
    }
    copies.clear(0);
    if (starts.length < batch.size()) {
      starts = new int[2 * batch.size()];
    }
  }

  public void begin(int record) {
    starts[record] = copies.to;
  }

  public void append(byte[] bytes, int from, int to) {
    copies.ensureCapacity(copies.to + (to - from) + 1);
    System.arraycopy(bytes, from, copies.bytes, copies.to, to - from);
    copies.to += to - from;
  }

  public void end() {
    copies.bytes[copies.to++] = '\n';
  }

  /** Takes back all that was appended since the record was begun. */
  public void drop(int record) {
    copies.to = starts[record];
  }

  public byte[] bytes() {
    return copies.bytes;
  }

  public int start(int record) {
    return starts[record];
  }

  /** The bytes from a record's start to the end of the last record. */
  public int lengthFrom(int record) {
    return copies.to - starts[record];
  }
}
