package dev.linewise.internal.format;

import dev.linewise.Option;
import dev.linewise.ReadOptions;

/** What becomes of a row that lacks its last cells: the values of {@code short-rows}. */
public enum ShortRows {
  FAIL,
  PAD;

  public static ShortRows of(ReadOptions options) {
    return options.choice(Option.SHORT_ROWS, values());
  }
}
