package dev.linewise;

import java.util.Iterator;
import java.util.stream.Stream;

/**
 * Reads records once, in file order. With {@link #next} it is itself the view of the record it
 * stands on, which is fastest. Its iterator and its stream give records that are safe to keep.
 */
public interface RecordReader extends LineRecord, Iterable<LineRecord>, AutoCloseable {
  /**
   * Moves to the next record, or to the first; false after the last.
   *
   * @throws DataException at a bad record, once those before it have been read
   */
  boolean next();

  /** The records that have not been read yet. */
  @Override
  Iterator<LineRecord> iterator();

  /** The remaining records as a stream of copies. Closing that closes this reader. */
  Stream<LineRecord> stream();

  @Override
  void close();
}
