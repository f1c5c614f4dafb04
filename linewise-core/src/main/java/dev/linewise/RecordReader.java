package dev.linewise;

/** Steps through records in file order, and is the view of the one it stands on. */
public interface RecordReader extends LineRecord, AutoCloseable {
  /**
   * Moves to the next record, or to the first; false after the last.
   *
   * @throws DataException at a bad record, once those before it have been read
   */
  boolean next();

  @Override
  void close();
}
