package dev.linewise.cli.parquet;

import dev.linewise.internal.bytes.Wire;
import dev.linewise.internal.op.write.Compression;
import dev.linewise.internal.op.write.OutBuffer;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.hadoop.ColumnChunkPageWriteStore;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;

/** The encoded and compressed columns of some {@link Shredder strips}. */
final class RowGroup {
  /** The most bytes of a text that statistics keep. */
  private static final int LONGEST_BOUND = 64;

  static final ParquetProperties PROPERTIES =
      ParquetProperties.builder()
          .withSizeStatisticsEnabled(false)
          .withStatisticsTruncateLength(LONGEST_BOUND)
          .build();

  private final List<ColumnChunkPageWriteStore> chunks = new ArrayList<>();
  private long rows;

  RowGroup(MessageType schema, Compression compression, OutBuffer strips) {
    byte[] bytes = strips.bytes();
    List<Wire.Reader> readers = new ArrayList<>();
    for (int at = 0; at < strips.size(); at += ByteBuffer.wrap(bytes).getInt(at)) {
      Wire.Reader in = new Wire.Reader(bytes);
      in.skip(at + Integer.BYTES);
      readers.add(in);
    }
    PageCompressor compressor = new PageCompressor(compression);
    try {
      for (String[] path : schema.getPaths()) {
        // A store of its own lets each column be written in one go.
        MessageType alone = new MessageType(schema.getName(), only(schema, path, 0));
        ColumnChunkPageWriteStore pages =
            new ColumnChunkPageWriteStore(
                compressor, alone, PROPERTIES.getAllocator(), LONGEST_BOUND, true);
        ColumnChunk chunk = new ColumnChunk(alone, pages, bytes);
        readers.forEach(chunk::add);
        rows = chunk.finish();
        chunks.add(pages);
      }
    } finally {
      compressor.release();
    }
  }

  void writeTo(ParquetFileWriter file) throws IOException {
    file.startBlock(rows);
    for (ColumnChunkPageWriteStore chunk : chunks) {
      chunk.flushToFileWriter(file);
    }
    file.endBlock();
  }

  /** A group's field at a depth of a path, with nothing in it but that path. */
  private static Type only(GroupType group, String[] path, int depth) {
    Type field = group.getType(path[depth]);
    return field.isPrimitive()
        ? field
        : field.asGroupType().withNewFields(only(field.asGroupType(), path, depth + 1));
  }
}
