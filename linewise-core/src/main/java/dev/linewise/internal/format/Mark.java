package dev.linewise.internal.format;

import dev.linewise.internal.bytes.Wire;

/**
 * What precedes a place in a file's decoded data. Marks add up, so one also says what lies between
 * two places.
 *
 * @param offset bytes
 * @param lines line ends; at the end of the data, lines
 * @param records records, good and bad
 * @param flaws records whose structure is bad
 * @param depth elements left open, or where a scan of a JSON document stands between records
 */
public record Mark(long offset, long lines, long records, long flaws, long depth) {
  public static final Mark ZERO = new Mark(0, 0, 0, 0, 0);

  /** The line that this place is on. */
  public long line() {
    return lines + 1;
  }

  public Mark plus(Mark other) {
    return add(other, 1);
  }

  public Mark plusRecords(long more) {
    return new Mark(offset, lines, records + more, flaws, depth);
  }

  public Mark minus(Mark other) {
    return add(other, -1);
  }

  private Mark add(Mark other, int sign) {
    return new Mark(
        offset + sign * other.offset,
        lines + sign * other.lines,
        records + sign * other.records,
        flaws + sign * other.flaws,
        depth + sign * other.depth);
  }

  public void write(Wire.Writer out) {
    out.number(offset).number(lines).number(records).number(flaws).number(depth);
  }

  public static Mark read(Wire.Reader in) {
    return new Mark(in.number(), in.number(), in.number(), in.number(), in.number());
  }
}
