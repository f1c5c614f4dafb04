package dev.linewise.internal.format;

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
}
