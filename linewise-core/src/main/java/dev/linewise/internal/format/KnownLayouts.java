package dev.linewise.internal.format;

import dev.linewise.internal.column.Frames;

/**
 * What a decoder has learned of the layouts of records, lent to the scanner of its thread. To walk
 * along a layout finds a record's end and its values in one pass, which is quicker than either
 * would be alone.
 */
public interface KnownLayouts {
  /** From {@link #read}: the scanner must find the end itself. */
  int UNKNOWN = -1;

  /**
   * The end of the well-formed record that starts at {@code from} and ends by {@code limit}; {@link
   * #UNKNOWN} if no layout fits it. Its values are kept for the decoder, in the {@link
   * Frames#details}.
   */
  int read(byte[] bytes, int from, int limit, Frames out);

  /** The line ends inside the record that was read last. */
  int lineEnds();
}
