package dev.linewise.internal.format.parse;

import dev.linewise.internal.format.Column;
import java.util.List;

/**
 * A format's plain values: those that need no unescaping, and of which any may stand in for another
 * without making a record malformed. Digits are always one.
 */
public interface PlainValues {
  /** A place in a record where one may stand, {@code [start, end)}. */
  record Hole(int start, int end) {}

  /**
   * The places of a record's values, plain or not, in order; none if the record is to have no
   * shape. The record may be malformed, and then any answer will do.
   */
  List<Hole> holes(byte[] bytes, int from, int to);

  /** Where the value at a hole's start stops being plain; -1 if no plain value starts there. */
  int end(byte[] bytes, int start, int to);

  /** Makes a plain value a field's value. */
  void store(byte[] bytes, int start, int end, Column column, int record);
}
