package dev.linewise.internal.query;

import dev.linewise.UsageException;
import dev.linewise.internal.column.FieldNames;
import dev.linewise.internal.column.time.Reading;
import dev.linewise.internal.problem.Texts;
import java.io.Serializable;

/**
 * What records are grouped by: a field as it is, or something derived from one.
 *
 * @param name its column's name in the output
 * @param field the field or built-in column that it is taken from
 * @param modulus above 0 to take the remainder of a line or record number
 * @param shardSize above 0 to take the number of the shard, from 0, when this many make one
 * @param bucketSeconds above 0 to take the start of the span of this length that a time falls in
 * @param parity whether that remainder is shown as {@code even} or {@code odd}
 */
public record GroupKey(
    String name, String field, long modulus, long shardSize, long bucketSeconds, boolean parity)
    implements Serializable {
  public static final GroupKey PARITY = new GroupKey("parity", FieldNames.LINE, 2, 0, 0, true);

  private static final String UNITS = "smhd";
  private static final long[] UNIT_SECONDS = {1, 60, 3600, Reading.DAY_SECONDS};

  /**
   * A field, a built-in column, a position as in {@code _line%K} and {@code _record/N}, or a time
   * as in {@code time/5m}.
   */
  public static GroupKey parse(String key) {
    int sign = Math.max(key.lastIndexOf('%'), key.lastIndexOf('/'));
    if (sign > 0) {
      String field = key.substring(0, sign).strip();
      String size = key.substring(sign + 1).strip();
      if (FieldNames.NUMBERS.contains(field)) {
        return ofPosition(key, field, key.charAt(sign), size);
      }
      if (key.charAt(sign) == '/'
          && !size.isEmpty()
          && Character.isDigit(size.charAt(0))
          && size.matches("[1-9]\\d{0,5}[" + UNITS + "]")) {
        int last = size.length() - 1;
        return new GroupKey(
            key,
            field,
            0,
            0,
            Long.parseLong(size, 0, last, 10) * UNIT_SECONDS[UNITS.indexOf(size.charAt(last))],
            false);
      }
    }
    return new GroupKey(key, key, 0, 0, 0, false);
  }

  private static GroupKey ofPosition(String key, String field, char sign, String digits) {
    if (!digits.matches("0*[1-9][0-9]{0,17}")) {
      throw new UsageException(
          Texts.quoted(key) + " is no key; write a whole number from 1 after the " + sign);
    }
    long number = Long.parseLong(digits);
    return new GroupKey(key, field, sign == '%' ? number : 0, sign == '%' ? 0 : number, 0, false);
  }

  /** Whether it is taken from a position number. */
  public boolean isNumeric() {
    return FieldNames.NUMBERS.contains(field);
  }

  public boolean isTimeBucket() {
    return bucketSeconds > 0;
  }

  boolean isDerived() {
    return modulus > 0 || shardSize > 0 || isTimeBucket();
  }

  /**
   * What to select in order to group by it. A position comes whole, so that loops can use its
   * order, and {@link #of} gives the key.
   */
  public String column() {
    return isTimeBucket() ? name : field;
  }

  /** The key of a position number. */
  public long of(long number) {
    if (shardSize > 0) {
      return (field.equals(FieldNames.OFFSET) ? number : number - 1) / shardSize;
    }
    if ((modulus & (modulus - 1)) == 0) {
      return number & (modulus - 1); // all of it for a modulus of 0
    }
    return number % modulus;
  }

  /** A numeric key as it is shown. */
  public String show(long key) {
    return !parity ? Long.toString(key) : key == 0 ? "even" : "odd";
  }
}
