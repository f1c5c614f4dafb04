package dev.linewise.internal.op.write;

import org.jspecify.annotations.Nullable;

/** A cell that is a number, already spelled out. */
public record Numeral(String digits) {
  /** Whether a cell is written as a number. */
  public static boolean isNumber(@Nullable Object cell) {
    return cell instanceof Numeral || cell instanceof Long;
  }

  @Override
  public String toString() {
    return digits;
  }
}
