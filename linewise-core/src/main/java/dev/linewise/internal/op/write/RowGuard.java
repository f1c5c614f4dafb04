package dev.linewise.internal.op.write;

import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.bytes.Utf8Bom;
import dev.linewise.internal.bytes.Words;
import java.util.Arrays;

/**
 * Keeps a row of a table from being read back as something else: a blank line, a DOS end of file,
 * the header again or its underline, the start of an appended file, or cells with another
 * delimiter. Quoting its first cell prevents them all.
 */
final class RowGuard {
  private static final byte END_OF_FILE = 0x1a;
  private static final byte[] DASHES = {'-', '-'};

  private final byte delimiter;
  private final byte[] header;

  /** Whether no comma in the header shows what the delimiter is. */
  private final boolean oneCsvColumn;

  /** The header has its line end. */
  RowGuard(int delimiter, byte[] header, int columns) {
    oneCsvColumn = delimiter == ',' && columns == 1;
    this.delimiter = (byte) delimiter;
    this.header = header;
  }

  /** Guards the last row of the buffer, which starts at this place and has its line end. */
  void check(OutBuffer out, int start) {
    byte[] bytes = out.bytes;
    boolean isHeader =
        out.size - start == header.length && Bytes.startsWith(bytes, start, out.size, header);
    boolean seemsWider = oneCsvColumn && Words.indexOf(bytes, start, out.size, ';', '|') < out.size;
    boolean seemsMarked = Utf8Bom.skip(bytes, start, out.size) > start;
    if (isUnderline(bytes, start, out.size - 1)
        || ((isHeader || seemsWider || seemsMarked) && bytes[start] != '"')
        || isBlank(bytes, start, out.size - 1)) {
      byte[] row = Arrays.copyOfRange(bytes, start, out.size + Words.PADDING);
      int length = out.size - start;
      int cellEnd = Words.indexOf(row, 0, length - 1, delimiter);
      out.size = start;
      CellEncoder.quoted(row, 0, cellEnd, false, out);
      out.add(row, cellEnd, length);
    }
  }

  private boolean isBlank(byte[] bytes, int from, int to) {
    int at = from;
    while (at < to && (bytes[at] == ' ' || bytes[at] == delimiter || bytes[at] == END_OF_FILE)) {
      at++;
    }
    return at == to;
  }

  private boolean isUnderline(byte[] bytes, int from, int to) {
    int at = from;
    while (at < to && (bytes[at] == '-' || bytes[at] == ' ' || bytes[at] == delimiter)) {
      at++;
    }
    return at == to && Bytes.indexOf(bytes, from, to, DASHES) < to;
  }
}
