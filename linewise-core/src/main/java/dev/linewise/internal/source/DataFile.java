package dev.linewise.internal.source;

import java.io.IOException;
import java.io.InputStream;
import java.util.OptionalLong;

/** A file as it was when it was listed. Several threads may read it at once. */
public interface DataFile {
  /** The length of a pipe, which is read once, from 0. */
  long UNKNOWN_LENGTH = -1;

  /** The path as users see it, in {@code _file} and in errors. */
  String name();

  /** The path by which its {@link Storage} finds it again, from any working folder. */
  String location();

  long length();

  /** Changes whenever the content does: the time, and the etag or change time if there is one. */
  String version();

  /**
   * When it was last written, in nanoseconds since 1970, if other machines may hold copies of it at
   * the same location. Empty for a file that all machines share.
   */
  default OptionalLong localTime() {
    return OptionalLong.empty();
  }

  /** Exactly the bytes {@code [from, to)}. A file that turns out shorter is an error. */
  InputStream open(long from, long to) throws IOException;

  /** How many bytes are worth one {@link #open}. */
  default int blockSize() {
    return 512 << 10;
  }
}
