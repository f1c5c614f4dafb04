package dev.linewise.internal.number;

import dev.linewise.Option;
import dev.linewise.ReadOptions;

/**
 * How the numbers of a column are written: their decimal mark, and whether digits may be grouped.
 */
public enum NumberNotation {
  /** A decimal point, and no groups. */
  PLAIN,
  /** A decimal point. Commas, spaces or apostrophes may group digits in threes. */
  POINT,
  /** A decimal comma. Points, spaces or apostrophes may group digits in threes. */
  COMMA,
  /** Each value is judged alone. {@code 1,200} is ambiguous, and {@code 1.200} has a fraction. */
  EITHER,
  /** The same where points often group thousands, so that {@code 1.200} is ambiguous too. */
  EITHER_STRICT;

  /** What {@code decimal} says; {@link #PLAIN} if it is not set. */
  public static NumberNotation of(ReadOptions options) {
    return !options.isSet(Option.DECIMAL) ? PLAIN : options.is(Option.DECIMAL, ",") ? COMMA : POINT;
  }
}
