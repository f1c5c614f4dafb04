package dev.linewise.internal.io;

import dev.linewise.internal.bytes.Wire;
import dev.linewise.internal.io.storage.Storage;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** A file as it was when it was listed. Several threads may read it at once. */
public interface DataFile {
  /** The length of a pipe, which is read once, from 0. */
  long UNKNOWN_LENGTH = -1;

  /** How a file that a task finds compares with the one that was listed. */
  enum Match {
    SAME,
    /**
     * A local file of the same length and with the same ends, written at another time before the
     * job began.
     */
    UNPROVEN_COPY,
    CHANGED
  }

  /** The path as users see it, in {@code _file} and in errors. */
  String name();

  /** The path by which its {@link Storage} finds it again, from any working folder. */
  String location();

  long length();

  /** Equal as long as the content is. A member has that of its archive. */
  FileVersion version();

  /** When it was last written, in milliseconds since 1970; now, if that is not known. */
  default long modifiedMillis() {
    return System.currentTimeMillis();
  }

  /** Its location without links, which is the same under all its names. */
  default String realLocation() {
    return location();
  }

  /** Writes what a task needs to read the same bytes. */
  default void writeVersion(Wire.Writer out) throws IOException {
    version().write(out.number(length()));
  }

  /**
   * Compares a file that a task has just found with {@link #writeVersion}. One that has grown since
   * takes on the length that it had.
   */
  default Match readVersion(Wire.Reader in) throws IOException {
    long length = in.number();
    return FileVersion.read(in).equals(version()) && length == length()
        ? Match.SAME
        : Match.CHANGED;
  }

  /**
   * The bytes {@code [from, to)}, less a last line that is still being written. A file that is no
   * longer as listed is an error.
   */
  InputStream open(long from, long to) throws IOException;

  /**
   * The bytes {@code [from, to)} as they are now. It is for data that is checked in another way,
   * which a writer may replace at any time.
   */
  default InputStream openAnyVersion(long from, long to) throws IOException {
    return open(from, to);
  }

  /** Whether a range can be opened without reading all that precedes it. */
  default boolean isSeekable() {
    return length() != UNKNOWN_LENGTH;
  }

  /**
   * Says that many ranges will be opened until the result is closed, so that what one of them has
   * set up may serve the next.
   */
  default Closeable keepOpen() {
    return () -> {};
  }

  /**
   * The location of a stream that holds this file among others, as a compressed tar file does; else
   * null. Its files are quick to read only one after another, in the order they were listed.
   */
  default @Nullable String sharedStream() {
    return null;
  }

  /** How many bytes are worth one {@link #open}. */
  default int blockSize() {
    return 512 << 10;
  }
}
