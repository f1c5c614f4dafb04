package dev.linewise.internal.format.parse;

import dev.linewise.internal.format.Batch;
import dev.linewise.internal.format.Column;

/**
 * A format's plain values: those of which any may stand in for another without making a record
 * malformed. Digits are always one.
 */
public interface PlainValues {
  /**
   * Where the value that starts here stops being plain; -1 if no plain value starts here.
   *
   * @param opener the byte before it; 0 at the start of a record
   */
  int end(byte[] bytes, int start, int to, byte opener);

  /** Makes a plain value a field's value; false if it takes the parser to unescape it. */
  boolean store(Batch batch, int start, int end, Column column, int record);
}
