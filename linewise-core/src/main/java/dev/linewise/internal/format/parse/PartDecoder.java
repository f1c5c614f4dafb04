package dev.linewise.internal.format.parse;

import dev.linewise.internal.format.Batch;
import dev.linewise.internal.format.Column;
import dev.linewise.internal.format.FieldDecoder;
import java.util.BitSet;

/** Like a {@link FieldDecoder}, but it can leave records out. */
public interface PartDecoder {
  /** Decodes or rejects just these records. It may change the set. */
  void decode(Batch batch, BitSet records, Column[] columns);

  /** The records of a batch that are not rejected. */
  static BitSet goodRecords(Batch batch) {
    BitSet good = new BitSet(batch.size());
    for (int record = 0; record < batch.size(); record++) {
      good.set(record, !batch.isRejected(record));
    }
    return good;
  }
}
