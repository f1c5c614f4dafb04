package dev.linewise.internal.op.stats;

import dev.linewise.internal.bytes.Copies;
import dev.linewise.internal.bytes.Words;
import dev.linewise.internal.column.number.Numbers;
import java.util.List;

/**
 * One thread's rows on their way to {@link SharedGroups}, sorted by the part that their key belongs
 * to. A row is its value, the length of its key, and the key.
 */
final class WaitingRows {
  /** Where a row's key starts. */
  static final int HEAD = Long.BYTES + 1;

  /** A byte holds the length. */
  static final int LONGEST_KEY = 255;

  private static final int ROOM = 2048;

  private final List<Groups> parts;
  private final byte[] bytes = new byte[SharedGroups.PARTS * ROOM + Words.PADDING];
  private final int[] used = new int[SharedGroups.PARTS];

  WaitingRows(List<Groups> parts) {
    this.parts = parts;
  }

  /**
   * Takes a slice of a padded array, with a value of the common scale. A row that is only counted
   * has {@link Numbers#UNCOMMON}.
   */
  void add(byte[] key, int start, int end, long value) {
    int part = KeyTable.partOf(key, start, end, SharedGroups.PARTS);
    int length = end - start;
    if (used[part] + HEAD + length + 2 * Long.BYTES > ROOM) {
      flush(part);
    }
    int at = part * ROOM + used[part];
    used[part] += HEAD + length;
    Words.set(bytes, at, value);
    bytes[at + Long.BYTES] = (byte) length;
    Copies.copy(key, start, end, bytes, at + HEAD);
  }

  void flush() {
    for (int part = 0; part < used.length; part++) {
      flush(part);
    }
  }

  private void flush(int part) {
    parts.get(part).addRows(bytes, part * ROOM, part * ROOM + used[part]);
    used[part] = 0;
  }
}
