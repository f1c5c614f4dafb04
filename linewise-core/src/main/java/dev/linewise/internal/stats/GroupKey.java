package dev.linewise.internal.stats;

import dev.linewise.UsageException;
import dev.linewise.internal.bytes.Texts;
import dev.linewise.internal.format.FieldNames;

/**
 * What records are grouped by.
 *
 * @param name its column's name in the output
 * @param field the field or built-in column that it is taken from
 * @param modulus above 0 to take the remainder of a line or record number
 * @param parity whether that remainder is shown as {@code even} or {@code odd}
 */
public record GroupKey(String name, String field, long modulus, boolean parity) {
  public static final GroupKey PARITY = new GroupKey("parity", FieldNames.LINE, 2, true);

  /** A field, a built-in column, {@code _line%K} or {@code _record%K}. */
  public static GroupKey parse(String key) {
    int percent = key.indexOf('%');
    String field = percent < 0 ? key : key.substring(0, percent).strip();
    if (percent < 0 || !FieldNames.NUMBERS.contains(field)) {
      return new GroupKey(key, key, 0, false);
    }
    String modulus = key.substring(percent + 1).strip();
    if (!modulus.matches("0*[1-9][0-9]{0,17}")) {
      throw new UsageException(
          Texts.quoted(key) + " is no key; write a whole number from 1 after the %");
    }
    return new GroupKey(key, field, Long.parseLong(modulus), false);
  }

  /** Whether it is taken from a position number. */
  public boolean isNumeric() {
    return FieldNames.NUMBERS.contains(field);
  }

  /** The key of a position number. */
  public long of(long number) {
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
