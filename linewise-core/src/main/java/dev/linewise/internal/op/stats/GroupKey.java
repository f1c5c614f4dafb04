package dev.linewise.internal.op.stats;

import dev.linewise.UsageException;
import dev.linewise.internal.column.FieldNames;
import dev.linewise.internal.problem.Texts;
import java.io.Serializable;

/**
 * What records are grouped by.
 *
 * @param name its column's name in the output
 * @param field the field or built-in column that it is taken from
 * @param modulus above 0 to take the remainder of a line or record number
 * @param shardSize above 0 to take the number of the shard, from 0, when this many make one
 * @param parity whether that remainder is shown as {@code even} or {@code odd}
 */
public record GroupKey(String name, String field, long modulus, long shardSize, boolean parity)
    implements Serializable {
  public static final GroupKey PARITY = new GroupKey("parity", FieldNames.LINE, 2, 0, true);

  /** A field, a built-in column, or a position as in {@code _line%K} and {@code _record/N}. */
  public static GroupKey parse(String key) {
    int sign = Math.max(key.indexOf('%'), key.indexOf('/'));
    String field = sign < 0 ? key : key.substring(0, sign).strip();
    if (sign < 0 || !FieldNames.NUMBERS.contains(field)) {
      return new GroupKey(key, key, 0, 0, false);
    }
    String digits = key.substring(sign + 1).strip();
    if (!digits.matches("0*[1-9][0-9]{0,17}")) {
      throw new UsageException(
          Texts.quoted(key)
              + " is no key; write a whole number from 1 after the "
              + key.charAt(sign));
    }
    long number = Long.parseLong(digits);
    return key.charAt(sign) == '%'
        ? new GroupKey(key, field, number, 0, false)
        : new GroupKey(key, field, 0, number, false);
  }

  /** Whether it is taken from a position number. */
  public boolean isNumeric() {
    return FieldNames.NUMBERS.contains(field);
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
