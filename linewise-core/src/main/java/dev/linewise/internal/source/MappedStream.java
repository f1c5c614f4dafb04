package dev.linewise.internal.source;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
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

  MappedStream(Path path, long from, long to) throws IOException {
    int window = (int) Math.min(LARGEST_WINDOW, to - from);
    in = MemoryMappedFileInputStream.builder().setPath(path).setBufferSize(window).get();
    long unused = in.skip(from); // A file that is now shorter shows when it is read.
  }

  /** Synchronized with {@link #close}: to touch a window that is unmapped would crash the JVM. */
  @Override
  protected synchronized int readSome(byte[] target, int offset, int length) throws IOException {
    try {
      return in.read(target, offset, length);
    } catch (InternalError pageIsGone) {
      throw new IOException("the file changed while it was read, or its disk failed", pageIsGone);
    }
  }

  @Override
  public synchronized void close() throws IOException {
    in.close();
  }
}
