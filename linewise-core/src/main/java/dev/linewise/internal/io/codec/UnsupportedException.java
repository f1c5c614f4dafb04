package dev.linewise.internal.io.codec;

import java.io.IOException;

/** Data that may be sound, but needs a feature that is not read. Nobody may call it damaged. */
public final class UnsupportedException extends IOException {
  private static final long serialVersionUID = 1;

  public UnsupportedException(String what, String advice) {
    super(what + ", which is unsupported; " + advice);
  }
}
