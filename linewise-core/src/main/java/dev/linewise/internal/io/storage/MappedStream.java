package dev.linewise.internal.io.storage;

import dev.linewise.internal.io.BulkStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.MemoryMappedFileInputStream;

/**
 * A local file from some place on, through a mapped window, which is several times quicker than a
 * read call. Each window is unmapped when it has been passed, so memory does not grow.
 */
final class MappedStream extends BulkStream {
  /** From Java 24 the library's way to unmap prints a warning, unless the JVM is told not to. */
  static final boolean AVAILABLE =
      (Runtime.version().feature() < 24
              || "allow".equals(System.getProperty("sun.misc.unsafe.memory.access")))
          && ModuleLayer.boot().findModule("jdk.unsupported").isPresent();

  private static final int LARGEST_WINDOW = 4 << 20;

  private final FileChannel sameFile;
  private final long to;
  private long position;
  private InputStream in = InputStream.nullInputStream();

  /** Some network and FUSE file systems map nothing. */
  private boolean unmappable;

  private byte[][] emptyArrays = {};

  MappedStream(Path path, long from, long to) throws IOException {
    int window = (int) Math.min(LARGEST_WINDOW, to - from);
    sameFile = FileChannel.open(path);
    this.to = to;
    position = from;
    try {
      in = MemoryMappedFileInputStream.builder().setPath(path).setBufferSize(window).get();
      unmappable = in.skip(from) != from;
    } catch (IOException e) {
      unmappable = true;
    }
  }

  /**
   * Ends early if the file has shrunk, since the rest of its last page reads as zeros. Synchronized
   * with {@link #close}: to touch a window that is unmapped would crash the JVM.
   */
  @Override
  protected synchronized int readSome(byte[] target, int offset, int length) throws IOException {
    try {
      int read = copy(target, offset, length);
      raisePendingFault();
      position += read;
      return sameFile.size() < to ? -1 : read;
    } catch (InternalError pageIsGone) {
      throw new IOException("the file changed while it was read, or its disk failed", pageIsGone);
    }
  }

  /**
   * Java 17 throws for a lost page not where it was touched, but when the thread next calls into
   * the JVM's runtime, which may be anywhere. Making an array of arrays is such a call.
   */
  private void raisePendingFault() {
    emptyArrays = new byte[emptyArrays.length][0];
  }

  private int copy(byte[] target, int offset, int length) throws IOException {
    if (!unmappable) {
      try {
        return in.read(target, offset, length);
      } catch (IOException e) {
        unmappable = true;
      }
    }
    return sameFile.read(ByteBuffer.wrap(target, offset, length), position);
  }

  @Override
  public synchronized void close() throws IOException {
    IOUtils.close(in, sameFile);
  }
}
