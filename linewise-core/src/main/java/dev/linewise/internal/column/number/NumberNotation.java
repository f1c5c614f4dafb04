package dev.linewise.internal.column.number;

import dev.linewise.Option;
import dev.linewise.ReadOptions;

/**
 * How the numbers of a column are written: their decimal mark, and whether the other mark groups
 * digits. In all but {@link #PLAIN}, spaces or apostrophes may group digits in threes.
 */
public enum NumberNotation {
  /** A decimal point, and no groups. */
  PLAIN,
  /** A decimal point, and commas between groups. */
  POINT,
  /** A decimal comma, and points between groups. */
  COMMA,
  /** A decimal point. Nothing shows that commas group, so {@code 1,200} is ambiguous. */
  LONE_POINT,
  /** A decimal comma. Nothing shows that points group, so {@code 1.200} is ambiguous. */
  LONE_COMMA,
  /** A decimal point for want of any evidence, so a decimal comma puts the column in doubt. */
  ASSUMED_POINT,
  /** Each value is judged alone, and both {@code 1,200} and {@code 1.200} are ambiguous. */
  EITHER;

  /** What {@code decimal} says; {@link #PLAIN} if it is not set. */
  public static NumberNotation of(ReadOptions options) {
    return !options.isSet(Option.DECIMAL) ? PLAIN : options.is(Option.DECIMAL, ",") ? COMMA : POINT;
  }

  public boolean hasDecimalComma() {
    return this == COMMA || this == LONE_COMMA;
  }

  /** Whether the other mark is known to group digits. */
  public boolean groupsByOtherMark() {
    return this == POINT || this == COMMA;
  }
}
