package dev.linewise.internal.format;

/** Turns a batch of records into columns. One thread uses it at a time. */
public interface FieldDecoder {
  /**
   * Gives every record that is not rejected a value, or none, in each column, and rejects those
   * that are malformed. The columns are in the order the fields were asked for and are big enough;
   * they hold leftovers from earlier batches.
   */
  void decode(Batch batch, Column[] columns);
}
