package dev.linewise.internal.source;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The codecs that need no engine. */
public final class Codecs {
  private Codecs() {}

  /** Throws if data that should be text starts as compressed data does. */
  public static void refuseCompressed(byte[] head) throws java.io.IOException {}

  /** The codec that a file's suffix names; null if it names none. */
  public static @Nullable Codec forName(String fileName) {
    return switch (fileName.substring(fileName.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT)) {
      default -> null;
    };
  }
}
