package dev.linewise.internal.io;

import dev.linewise.DataException;
import dev.linewise.internal.bytes.Words;
import dev.linewise.internal.problem.IoProblems;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * Keeps pieces of bytes: the first few in memory, and the rest in a temporary file. That file has
 * no name once it is open, or on Windows goes when it is closed, so no way of ending the process
 * leaves it behind. Threads may share a spill.
 */
public final class Spill implements Closeable {
  private static final long MOST_IN_MEMORY = 8 << 20;

  /** Where a piece is: in an array, or else at a place in the file. */
  public record Piece(byte @Nullable [] held, long place, int length) {}

  private final AtomicLong added = new AtomicLong();
  private final AtomicLong fileLength = new AtomicLong();
  private @Nullable FileChannel file;

  /** Keeps a copy of some bytes. */
  public Piece add(byte[] bytes, int from, int to) {
    int length = to - from;
    Piece piece =
        added.addAndGet(length) <= MOST_IN_MEMORY
            ? new Piece(Arrays.copyOfRange(bytes, from, to), 0, length)
            : new Piece(null, fileLength.getAndAdd(length), length);
    try {
      for (ByteBuffer rest = ByteBuffer.wrap(bytes, from, length).slice();
          piece.held == null && rest.hasRemaining(); ) {
        file().write(rest, piece.place + rest.position());
      }
    } catch (IOException e) {
      throw failure(e);
    }

    return piece;
  }

  /**
   * Puts a piece at the start of a padded array, which is {@code reused} if that is long enough.
   */
  public byte[] read(Piece piece, byte[] reused) {
    byte[] bytes =
        reused.length < piece.length + Words.PADDING
            ? new byte[piece.length + piece.length / 4 + Words.PADDING]
            : reused;
    if (piece.held != null) {
      System.arraycopy(piece.held, 0, bytes, 0, piece.length);
      return bytes;
    }
    try {
      for (ByteBuffer rest = ByteBuffer.wrap(bytes, 0, piece.length); rest.hasRemaining(); ) {
        if (file().read(rest, piece.place + rest.position()) < 0) {
          throw new EOFException();
        }
      }
      return bytes;
    } catch (IOException e) {
      throw failure(e);
    }
  }

  @Override
  public synchronized void close() {
    IOUtils.closeQuietly(file);
  }

  private synchronized FileChannel file() throws IOException {
    if (file == null) {
      file =
          FileChannel.open(
              Files.createTempFile("linewise-", ".spill"),
              StandardOpenOption.READ,
              StandardOpenOption.WRITE,
              StandardOpenOption.DELETE_ON_CLOSE);
    }
    return file;
  }

  private static DataException failure(IOException e) {
    return new DataException(
        System.getProperty("java.io.tmpdir"),
        0,
        "a temporary file cannot be kept here: "
            + IoProblems.of(e).what()
            + "; make room, or name another folder with Java's -Djava.io.tmpdir");
  }
}
