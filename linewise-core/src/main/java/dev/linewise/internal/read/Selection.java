package dev.linewise.internal.read;

import java.util.List;

/**
 * What to take from the records.
 *
 * @param fields built-in columns and fields, as users write them
 * @param depth how much of each record is looked at
 * @param firstLine only records that start on this line or later
 * @param lastLine and on this line or earlier
 */
public record Selection(List<String> fields, Depth depth, long firstLine, long lastLine) {
  /** As a field: what {@code stats} sums when no value is named. Missing if a file has none. */
  public static final String DEFAULT_VALUE = "\0value";

  /** How much of each record is looked at. */
  public enum Depth {
    /** Boundaries and structure. Of a batch, only its size and its bad records can be read. */
    COUNT,
    /** The fields too. A name that is none of a file's fixed fields is an error. */
    FIELDS,
    /** The same, but such a name is missing from each of the file's records. */
    ANY_FIELDS
  }

  public static Selection of(List<String> fields) {
    return new Selection(fields, Depth.FIELDS, 1, Long.MAX_VALUE);
  }

  public static Selection counting() {
    return of(List.of()).withDepth(Depth.COUNT);
  }

  public Selection withDepth(Depth depth) {
    return new Selection(fields, depth, firstLine, lastLine);
  }

  public Selection onLines(long first, long last) {
    return new Selection(fields, depth, first, last);
  }

  public Selection onAllLines() {
    return onLines(1, Long.MAX_VALUE);
  }

  public boolean hasAllLines() {
    return firstLine <= 1 && lastLine == Long.MAX_VALUE;
  }

  boolean countOnly() {
    return depth == Depth.COUNT && hasAllLines();
  }
}
