package dev.linewise.internal.column;

import dev.linewise.Option;
import dev.linewise.ReadOptions;

/** What becomes of a bad record: the values of {@code on-error}. */
public enum OnError {
  FAIL,
  SKIP,
  KEEP;

  public static OnError of(ReadOptions options) {
    return options.choice(Option.ON_ERROR, values());
  }

  /** Options that set only this, to override those of a file. */
  public ReadOptions asOptions() {
    return ReadOptions.defaults().with(Option.ON_ERROR, name());
  }
}
