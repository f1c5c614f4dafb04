package dev.linewise.internal.io.codec;

import dev.linewise.internal.bytes.Window;
import dev.linewise.internal.io.DataFile;
import java.io.IOException;
import java.io.InputStream;

/** A kind of compression. Data that is cut short or damaged is an error, never a shorter stream. */
public interface Codec {
  /** The data of a whole file, through all its members. Closing it closes the given stream. */
  InputStream decompress(InputStream compressed) throws IOException;

  /** Whether ranges of a file that starts with these bytes can be opened apart. */
  default boolean splits(Window head) {
    return false;
  }

  /**
   * The data of the blocks that start in {@code [from, to)}. Unless the file splits, that range is
   * the whole file: 0 and its length.
   */
  default InputStream open(DataFile file, long from, long to) throws IOException {
    return decompress(file.open(from, to));
  }

  /** How much of a file that splits one thread should take at a time: about 1 MiB of data. */
  default int rangeSize() {
    return Codecs.RANGE_SIZE;
  }
}
