package dev.linewise.internal.io.storage;

import dev.linewise.internal.io.BulkStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.ClosedChannelException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * Opens ranges of one local file through {@link MappedFile}s. While it is {@link #keepOpen kept
 * open}, a range takes over the one that an earlier range has left, since opening and mapping cost
 * several times as much as copying a block.
 */
final class MappedRanges {
  private final Path path;
  private final List<MappedFile> idle = new ArrayList<>();
  private int keepers;

  MappedRanges(Path path) {
    this.path = path;
  }

  /** The bytes from a place on. They end early if the file has shrunk below {@code to}. */
  InputStream open(long from, long to) throws IOException {
    return new Range(take(from, to), from, to);
  }

  synchronized Closeable keepOpen() {
    keepers++;
    return this::release;
  }

  private synchronized MappedFile take(long from, long to) throws IOException {
    for (int i = idle.size() - 1; i >= 0; i--) {
      if (idle.get(i).position() <= from) {
        return idle.remove(i);
      }
    }
    // The new one takes the place of another, so that there are never more files than readers.
    if (!idle.isEmpty()) {
      idle.remove(0).close();
    }
    return new MappedFile(path, keepers > 0 ? Long.MAX_VALUE : to - from);
  }

  private synchronized void giveBack(MappedFile file) throws IOException {
    if (keepers > 0) {
      idle.add(file);
    } else {
      file.close();
    }
  }

  private synchronized void release() {
    if (--keepers == 0) {
      idle.forEach(IOUtils::closeQuietly);
      idle.clear();
    }
  }

  private final class Range extends BulkStream {
    private final long to;
    private @Nullable MappedFile file;
    private long position;

    Range(MappedFile file, long from, long to) {
      this.file = file;
      this.to = to;
      position = from;
    }

    @Override
    protected synchronized int readSome(byte[] target, int offset, int length) throws IOException {
      if (file == null) {
        throw new ClosedChannelException();
      }
      int read = file.read(position, target, offset, length, to);
      position += Math.max(0, read);
      return read;
    }

    @Override
    public synchronized void close() throws IOException {
      MappedFile used = file;
      file = null;
      if (used != null) {
        giveBack(used);
      }
    }
  }
}
