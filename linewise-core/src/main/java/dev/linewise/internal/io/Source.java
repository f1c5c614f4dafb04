package dev.linewise.internal.io;

import java.io.IOException;
import java.io.InputStream;

/**
 * A file's data, by ranges of the file. A range owns the blocks, or the lines, that start in it, so
 * the data of adjacent ranges is adjacent. A source that does not split has one range.
 */
public interface Source {
  InputStream open(long from, long to) throws IOException;
}
