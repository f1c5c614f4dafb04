package dev.linewise.internal.op.keys;

import dev.linewise.internal.bytes.Copies;
import dev.linewise.internal.bytes.Wire;
import dev.linewise.internal.bytes.Words;
import dev.linewise.internal.column.Batch;
import dev.linewise.internal.query.Rows;
import dev.linewise.internal.query.contract.BoundContract;
import java.util.Arrays;

/**
 * Deals the keys of one thread's batches into parts, so that equal values meet, and hands each part
 * on in chunks.
 */
public final class KeyDealer {
  private static final int PART_BITS = 9;
  public static final int PARTS = 1 << PART_BITS;

  /**
   * The room for each part's chunk. It is no power of two, so that the chunks' ends do not crowd in
   * the cache.
   */
  private static final int ROOM = (12 << 10) + 64;

  /** The most that an entry takes beside its value. */
  private static final int OVERHEAD = Wire.LONGEST_NUMBER + KeyEntry.LONGEST;

  /** Takes a copy of a part's chunk. */
  public interface Chunks {
    void add(int part, byte[] bytes, int from, int to);
  }

  /**
   * What tells a file's entries from those of others.
   *
   * @param firstKey the number of its contract's first key, which files with that contract share
   */
  public record Numbering(int file, int firstKey) {}

  private final long seed;
  private final Chunks chunks;
  private final byte[] held = new byte[PARTS * ROOM];

  /** Where each part's chunk ends so far. */
  private final int[] heldEnds = new int[PARTS];

  /* The values that one key has in a batch, where each ends, and its row. */
  private final Wire.Writer values = new Wire.Writer();
  private int[] valueEnds = {};
  private int[] valueRows = {};

  /** All dealers of a check must have one seed. */
  public KeyDealer(long seed, Chunks chunks) {
    this.seed = seed;
    this.chunks = chunks;
    Arrays.setAll(heldEnds, part -> part * ROOM);
  }

  public void add(Rows rows, Numbering numbering) {
    BoundContract contract = rows.contract();
    for (int key = 0; contract != null && key < contract.keyCount(); key++) {
      deal(
          rows.batch(),
          list(contract, key, rows.batch(), numbering.firstKey + key),
          numbering.file);
    }
  }

  /** Returns how many rows have the key. Each value starts with the key's number. */
  private int list(BoundContract contract, int key, Batch batch, int number) {
    if (valueEnds.length < batch.size()) {
      valueEnds = new int[2 * batch.size()];
      valueRows = new int[valueEnds.length];
    }
    values.clear();
    int count = 0;
    for (int row = 0; row < batch.size(); row++) {
      if (contract.hasKey(key, batch, row)) {
        contract.writeKey(key, row, values.number(number));
        valueEnds[count] = values.size();
        valueRows[count++] = row;
      }
    }
    return count;
  }

  private void deal(Batch batch, int count, int file) {
    byte[] bytes = values.array();
    for (int i = 0, from = 0; i < count; from = valueEnds[i++]) {
      int to = valueEnds[i];
      int part = (int) (Words.hash(bytes, from, to, seed) >>> (Long.SIZE - PART_BITS));
      int most = to - from + OVERHEAD;
      if (heldEnds[part] + most > (part + 1) * ROOM) {
        handOn(part);
      }
      boolean fits = most <= ROOM;
      byte[] target = fits ? held : new byte[most];
      int at = Wire.put(to - from, target, fits ? heldEnds[part] : 0);
      Copies.copy(bytes, from, to, target, at);
      at = KeyEntry.write(file, batch, valueRows[i], target, at + (to - from));
      if (fits) {
        heldEnds[part] = at;
      } else {
        chunks.add(part, target, 0, at);
      }
    }
  }

  /** Hands on what is left. */
  public void flush() {
    for (int part = 0; part < PARTS; part++) {
      handOn(part);
    }
  }

  private void handOn(int part) {
    int start = part * ROOM;
    if (heldEnds[part] > start) {
      chunks.add(part, held, start, heldEnds[part]);
      heldEnds[part] = start;
    }
  }
}
