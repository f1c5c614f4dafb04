package dev.linewise.internal.source;

import java.io.IOException;
import java.io.InputStream;

/** A kind of compression. Data that is cut short or damaged is an error, never a shorter stream. */
public interface Codec {
  /** Whether ranges of this file, which is no pipe, can be opened apart. */
  default boolean splits(DataFile file) throws IOException {
    return false;
  }

  /**
   * The data of the blocks that start in {@code [from, to)}. Unless the file splits, that range is
   * the whole file: 0 and its length.
   */
  InputStream open(DataFile file, long from, long to) throws IOException;

  /** How much of a file that splits one thread should take at a time: about 1 MiB of data. */
  default int rangeSize() {
    return 256 << 10;
  }
}
