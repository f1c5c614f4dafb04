package dev.linewise.internal.format;

import dev.linewise.internal.column.Batch;
import dev.linewise.internal.column.Column;
import org.jspecify.annotations.Nullable;

/** Turns a batch of records into columns. One thread uses it at a time. */
public interface FieldDecoder {
  /**
   * Gives every record that is not rejected a value, or none, in each column, and rejects those
   * that are malformed. The columns are in the order the fields were asked for and are big enough;
   * they hold leftovers from earlier batches.
   */
  void decode(Batch batch, Column[] columns);

  /** What a scanner should try on each record of its next scan; null if nothing. */
  default @Nullable KnownLayouts layouts() {
    return null;
  }

  /** Whether any record so far has had the path that {@code explode} names. */
  default boolean metExploded() {
    return false;
  }

  /**
   * For a field that no record of a decoded batch has: the path in those records that was likely
   * meant, such as {@code @id} for {@code id}; null if there is none. This parses them again.
   */
  default @Nullable String suggest(Batch batch, String field) {
    return null;
  }
}
