package dev.linewise.internal.io.storage;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.MemoryMappedFileInputStream;

/**
 * An open local file that is read forward through a mapped window, which is several times quicker
 * than a read call. Each window is unmapped when it has been passed, so memory does not grow.
 */
final class MappedFile implements Closeable {
  /** From Java 24 the library's way to unmap prints a warning, unless the JVM is told not to. */
  static final boolean AVAILABLE =
      (Runtime.version().feature() < 24
              || "allow".equals(System.getProperty("sun.misc.unsafe.memory.access")))
          && ModuleLayer.boot().findModule("jdk.unsupported").isPresent();

  /** Only a window that holds whole huge pages is mapped with a few faults. */
  private static final int LARGEST_WINDOW = 16 << 20;

  private final FileChannel sameFile;
  private InputStream in = InputStream.nullInputStream();
  private long position;

  /** Some network and FUSE file systems map nothing. */
  private boolean unmappable;

  private byte[][] emptyArrays = {};

  /** {@code span} is about how many bytes will be read or passed. */
  MappedFile(Path path, long span) throws IOException {
    int window = (int) Math.min(LARGEST_WINDOW, span);
    sameFile = FileChannel.open(path);
    try {
      in = MemoryMappedFileInputStream.builder().setPath(path).setBufferSize(window).get();
    } catch (IOException e) {
      unmappable = true;
    }
  }

  /** Where the last read ended. No read may start before it. */
  synchronized long position() {
    return position;
  }

  /**
   * Reads as a stream does, but gives -1 if the file has shrunk below {@code leastSize}, since the
   * rest of its last page reads as zeros. Synchronized with {@link #close}: to touch a window that
   * is unmapped would crash the JVM.
   */
  synchronized int read(long from, byte[] target, int offset, int length, long leastSize)
      throws IOException {
    try {
      int read = copy(from, target, offset, length);
      raisePendingFault();
      position = from + Math.max(0, read);
      return sameFile.size() < leastSize ? -1 : read;
    } catch (InternalError pageIsGone) {
      unmappable = true;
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

  private int copy(long from, byte[] target, int offset, int length) throws IOException {
    try {
      if (!unmappable && in.skip(from - position) == from - position) {
        return in.read(target, offset, length);
      }
    } catch (IOException e) {
      // A read call reports whatever is wrong with the file itself.
    }
    unmappable = true;
    return sameFile.read(ByteBuffer.wrap(target, offset, length), from);
  }

  @Override
  public synchronized void close() throws IOException {
    IOUtils.close(in, sameFile);
  }
}
