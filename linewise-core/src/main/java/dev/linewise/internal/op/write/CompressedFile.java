package dev.linewise.internal.op.write;

import java.io.IOException;
import java.io.OutputStream;

/** Compresses parts of a file side by side. */
final class CompressedFile implements RowFile {
  private static final int PART_BYTES = 1 << 20;

  private final Compression compression;
  private final OutputStream out;
  private final InOrder work;
  private OutBuffer held = new OutBuffer();

  CompressedFile(Compression compression, OutputStream out, int threads) {
    this.compression = compression;
    this.out = out;
    work = new InOrder(threads, 4L * PART_BYTES);
  }

  @Override
  public void write(OutBuffer rows) throws IOException {
    held.take(rows);
    if (held.size >= PART_BYTES) {
      compressHeld();
    }
  }

  @Override
  public void finish() throws IOException {
    if (held.size > 0) {
      compressHeld();
    }
    work.finish();
    out.write(compression.compress(new byte[0], 0));
  }

  @Override
  public void close() {
    work.close();
  }

  private void compressHeld() throws IOException {
    OutBuffer part = held;
    held = new OutBuffer();
    work.submit(() -> compression.compress(part.bytes, part.size), out::write);
  }
}
