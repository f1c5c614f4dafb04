package dev.linewise.internal.column;

import dev.linewise.internal.bytes.Wire;

/**
 * How far a scan has come in a file's decoded data, as counts of all that precedes that place.
 * Positions add up, so the difference of two says what lies between them.
 *
 * @param offset bytes
 * @param lines line ends; at the end of the data, lines
 * @param records records, good and bad
 * @param rejected records that the scanner has rejected
 * @param depth elements left open, or where a scan of a JSON document stands between records
 */
public record ScanPosition(long offset, long lines, long records, long rejected, long depth) {
  public static final ScanPosition ZERO = new ScanPosition(0, 0, 0, 0, 0);

  /** The line that this place is on. */
  public long line() {
    return lines + 1;
  }

  public ScanPosition plus(ScanPosition other) {
    return add(other, 1);
  }

  public ScanPosition plusRecords(long more) {
    return new ScanPosition(offset, lines, records + more, rejected, depth);
  }

  public ScanPosition minus(ScanPosition other) {
    return add(other, -1);
  }

  private ScanPosition add(ScanPosition other, int sign) {
    return new ScanPosition(
        offset + sign * other.offset,
        lines + sign * other.lines,
        records + sign * other.records,
        rejected + sign * other.rejected,
        depth + sign * other.depth);
  }

  public void write(Wire.Writer out) {
    out.number(offset).number(lines).number(records).number(rejected).number(depth);
  }

  public static ScanPosition read(Wire.Reader in) {
    return new ScanPosition(in.number(), in.number(), in.number(), in.number(), in.number());
  }
}
