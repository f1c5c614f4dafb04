package dev.linewise.internal.op.keys;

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
  private static final int CHUNK_BYTES = 16 << 10;

  /** Takes a copy of a part's chunk, which is an array's first bytes. */
  public interface Chunks {
    void add(int part, byte[] chunk, int length);
  }

  /**
   * What tells a file's entries from those of others.
   *
   * @param firstKey the number of its contract's first key, which files with that contract share
   */
  public record Numbering(int file, int firstKey) {}

  private final long seed;
  private final Chunks chunks;
  private final Wire.Writer[] parts = new Wire.Writer[PARTS];
  private final Wire.Writer value = new Wire.Writer();

  /** All dealers of a check must have one seed. */
  public KeyDealer(long seed, Chunks chunks) {
    this.seed = seed;
    this.chunks = chunks;
    Arrays.setAll(parts, part -> new Wire.Writer());
  }

  public void add(Rows rows, Numbering numbering) {
    BoundContract contract = rows.contract();
    for (int key = 0; contract != null && key < contract.keyCount(); key++) {
      add(contract, key, rows.batch(), numbering);
    }
  }

  private void add(BoundContract contract, int key, Batch batch, Numbering numbering) {
    for (int row = 0; row < batch.size(); row++) {
      if (contract.writeKey(key, batch, row, value.clear().number(numbering.firstKey + key))) {
        int part =
            (int) (Words.hash(value.array(), 0, value.size(), seed) >>> (Long.SIZE - PART_BITS));
        Wire.Writer chunk = parts[part].bytes(value.array(), 0, value.size());
        KeyEntry.write(numbering.file, batch, row, chunk);
        if (chunk.size() >= CHUNK_BYTES) {
          handOn(part);
        }
      }
    }
  }

  /** Hands on what is left. */
  public void flush() {
    for (int part = 0; part < PARTS; part++) {
      if (parts[part].size() > 0) {
        handOn(part);
      }
    }
  }

  private void handOn(int part) {
    Wire.Writer chunk = parts[part];
    chunks.add(part, chunk.array(), chunk.size());
    // The room that one very long key took is given back.
    parts[part] = chunk.size() > 2 * CHUNK_BYTES ? new Wire.Writer() : chunk.clear();
  }
}
