package dev.linewise.cli.parquet;

import dev.linewise.internal.bytes.Wire;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnWriteStore;
import org.apache.parquet.column.ColumnWriter;
import org.apache.parquet.column.page.PageWriteStore;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType;

/** Turns the entries that {@link Shredder strips} have of one column into pages. */
final class ColumnChunk {
  private final ColumnDescriptor column;
  private final ColumnWriteStore store;
  private final ColumnWriter writer;
  private final byte[] bytes;
  private long rows;

  /** The schema has that one column, and the bytes are the strips. */
  ColumnChunk(MessageType schema, PageWriteStore pages, byte[] bytes) {
    column = schema.getColumns().get(0);
    store = RowGroup.PROPERTIES.newColumnWriteStore(schema, pages);
    writer = store.getColumnWriter(column);
    this.bytes = bytes;
  }

  void add(Wire.Reader in) {
    PrimitiveType.PrimitiveTypeName type = column.getPrimitiveType().getPrimitiveTypeName();
    int present = column.getMaxDefinitionLevel();
    for (int levels; (levels = (int) in.number()) != Shredder.END; ) {
      int repetition = (levels - 1) >> Shredder.REPETITION_SHIFT;
      int definition = levels - Shredder.levels(repetition, 0);
      if (repetition == 0 && rows++ > 0) {
        store.endRecord();
      }
      if (definition < present) {
        writer.writeNull(repetition, definition);
        continue;
      }
      switch (type) {
        case BOOLEAN -> writer.write(in.word() != 0, repetition, definition);
        case INT32 -> writer.write((int) in.word(), repetition, definition);
        case INT64 -> writer.write(in.word(), repetition, definition);
        case DOUBLE -> writer.write(Double.longBitsToDouble(in.word()), repetition, definition);
        default -> {
          int length = in.count();
          writer.write(
              Binary.fromReusedByteArray(bytes, in.position(), length), repetition, definition);
          in.skip(length);
        }
      }
    }
  }

  /** Returns the number of rows. */
  long finish() {
    store.endRecord();
    store.close();
    return rows;
  }
}
