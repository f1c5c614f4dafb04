package dev.linewise.internal.format.parse;

import dev.linewise.internal.format.Batch;
import dev.linewise.internal.format.Column;
import dev.linewise.internal.format.FieldDecoder;
import java.util.BitSet;

/** A decoder that can leave records out. */
public interface PartDecoder extends FieldDecoder {
  /** Decodes or rejects just these records. It may change the set. */
  void decode(Batch batch, BitSet records, Column[] columns);

  @Override
  default void decode(Batch batch, Column[] columns) {
    decode(batch, Gathered.goodRecords(batch), columns);
  }
}
