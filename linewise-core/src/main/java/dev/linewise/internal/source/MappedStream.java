package dev.linewise.internal.source;

import java.io.IOException;
import java.io.InputStream;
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

  private final InputStream in;
  private final FileChannel sameFile;
  private final long to;
  private long position;

  MappedStream(Path path, long from, long to) throws IOException {
    int window = (int) Math.min(LARGEST_WINDOW, to - from);
    in = MemoryMappedFileInputStream.builder().setPath(path).setBufferSize(window).get();
    try {
      position = in.skip(from);
      sameFile = FileChannel.open(path);
    } catch (IOException e) {
      in.close();
      throw e;
    }
    this.to = to;
  }

  /**
   * Ends early if the file has shrunk, since its lost pages would fault or read as zeros.
   * Synchronized with {@link #close}: to touch a window that is unmapped would crash the JVM.
   */
  @Override
  protected synchronized int readSome(byte[] target, int offset, int length) throws IOException {
    try {
      int read = hasShrunk() ? -1 : in.read(target, offset, length);
      position += read;
      return position == to && hasShrunk() ? -1 : read;
    } catch (InternalError pageIsGone) {
      throw new IOException("the file changed while it was read, or its disk failed", pageIsGone);
    }
  }

  private boolean hasShrunk() throws IOException {
    return sameFile.size() < to;
  }

  @Override
  public synchronized void close() throws IOException {
    IOUtils.close(in, sameFile);
  }
}
