package dev.linewise.internal.query.contract;

import dev.linewise.internal.column.value.Conversion;
import dev.linewise.internal.column.value.Type;

/** Values that can have a minimum and a maximum. */
abstract sealed class OrderedCells extends ParsedCells permits NumberCells, TimeCells {
  /** How a value lies to a bound. */
  enum Order {
    BELOW,
    SAME,
    ABOVE,
    /** The value is NaN. */
    NONE,
    /** It depends on a time zone that the value does not name. */
    UNKNOWN;

    static Order of(int sign) {
      return sign < 0 ? BELOW : sign > 0 ? ABOVE : SAME;
    }
  }

  OrderedCells(ContractField field, Conversion conversion, Type.Kind kind) {
    super(field, conversion, kind);
  }

  /** Compares a row's value, exactly, with a {@link #constant}. */
  abstract Order compare(int row, OrderedCells bound);

  /**
   * For a constant, a word such that all values with this word or one further in a direction, 1 or
   * -1, lie beyond the constant or, if {@code orAt}, at it.
   */
  abstract long wordBeyond(int direction, boolean orAt);
}
