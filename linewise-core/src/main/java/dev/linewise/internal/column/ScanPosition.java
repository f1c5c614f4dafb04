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
 * @param scannerState what the format's scanner must know to go on, as a sum of its changes: the
 *     elements left open in XML, and the place between records in a JSON document
 */
public record ScanPosition(
    long offset, long lines, long records, long rejected, long scannerState) {
  public static final ScanPosition ZERO = new ScanPosition(0, 0, 0, 0, 0);

  /** The line that this place is on. */
  public long line() {
    return lines + 1;
  }

  public ScanPosition plus(ScanPosition other) {
    return add(other, 1);
  }

  public ScanPosition plusRecords(long more) {
    return new ScanPosition(offset, lines, records + more, rejected, scannerState);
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
        scannerState + sign * other.scannerState);
  }

  public void write(Wire.Writer out) {
    out.number(offset).number(lines).number(records).number(rejected).number(scannerState);
  }

  public static ScanPosition read(Wire.Reader in) {
    return new ScanPosition(in.number(), in.number(), in.number(), in.number(), in.number());
  }
}
