package dev.linewise.cli.parquet;

import dev.linewise.internal.op.write.Compression;
import dev.linewise.internal.op.write.InOrder;
import dev.linewise.internal.op.write.OutBuffer;
import dev.linewise.internal.op.write.RowFile;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.io.OutputFile;
import org.apache.parquet.io.PositionOutputStream;
import org.apache.parquet.schema.MessageType;

/**
 * Gathers {@link Shredder strips} into row groups, which threads encode side by side. Only {@link
 * #finish} writes the footer.
 */
final class ParquetFile implements RowFile {
  /* The strips of a row group. The footer holds each column of each group in memory, so a wide table has larger ones. */
  private static final int GROUP_BYTES = 24 << 20;
  private static final int BYTES_PER_COLUMN = 32 << 10;
  private static final int MOST_GROUP_BYTES = 48 << 20;

  private final MessageType schema;
  private final Compression compression;
  private final OutputStream out;
  private final ParquetFileWriter file;
  private final int groupBytes;
  private final InOrder work;

  /** Buffers whose groups are written. */
  private final Deque<OutBuffer> spare = new ArrayDeque<>();

  private OutBuffer held = new OutBuffer();

  ParquetFile(MessageType schema, Compression compression, OutputStream stream, int threads)
      throws IOException {
    this.schema = schema;
    this.compression = compression;
    out = new BufferedOutputStream(stream, 1 << 16);
    groupBytes =
        (int)
            Math.min(
                MOST_GROUP_BYTES, GROUP_BYTES + (long) BYTES_PER_COLUMN * schema.getPaths().size());
    work = new InOrder(threads, 3L * groupBytes);
    file =
        new ParquetFileWriter(
            new Target(out),
            schema,
            ParquetFileWriter.Mode.CREATE,
            0,
            0,
            null,
            RowGroup.PROPERTIES);
    file.start();
  }

  @Override
  public void write(OutBuffer rows) throws IOException {
    held.take(rows);
    if (held.size() >= groupBytes) {
      endGroup();
    }
  }

  @Override
  public void finish() throws IOException {
    if (held.size() > 0) {
      endGroup();
    }
    work.finish();
    file.end(Map.of());
    out.flush();
  }

  @Override
  public void close() {
    work.close();
  }

  private void endGroup() throws IOException {
    OutBuffer strips = held;
    work.submit(
        () -> new RowGroup(schema, compression, strips),
        group -> {
          group.writeTo(file);
          strips.clear();
          spare.add(strips);
        });
    held = spare.isEmpty() ? new OutBuffer() : spare.remove();
  }

  /** A stream as parquet-java takes it. Closing it leaves the stream open. */
  private static final class Target extends PositionOutputStream implements OutputFile {
    private final OutputStream out;
    private long position;

    Target(OutputStream out) {
      this.out = out;
    }

    @Override
    public void write(int value) throws IOException {
      out.write(value);
      position++;
    }

    @Override
    public void write(byte[] bytes, int from, int length) throws IOException {
      out.write(bytes, from, length);
      position += length;
    }

    @Override
    public long getPos() {
      return position;
    }

    @Override
    public PositionOutputStream create(long blockSize) {
      return this;
    }

    @Override
    public PositionOutputStream createOrOverwrite(long blockSize) {
      return this;
    }

    @Override
    public boolean supportsBlockSize() {
      return false;
    }

    @Override
    public long defaultBlockSize() {
      return 0;
    }
  }
}
