package dev.linewise.hadoop.internal;

import dev.linewise.DataException;
import java.io.IOException;
import java.util.Objects;

/** What went wrong, in one line: Hadoop's servers put a stack trace in their messages. */
public final class Reasons {
  private Reasons() {}

  public static String of(Exception failure) {
    return firstLine(
        failure instanceof IOException e
            ? new DataException("", e).reason()
            : Objects.toString(failure.getMessage(), failure.toString()));
  }

  public static String firstLine(String text) {
    return text.strip().lines().findFirst().orElse("");
  }
}
