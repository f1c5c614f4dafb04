package dev.linewise.internal.io.codec;

import java.io.IOException;
import java.io.InputStream;

/**
 * The zeros and blanks that tapes, block devices, scripts and uploads put after a compressed file
 * or an archive.
 */
public final class Padding {
  /** Each byte that it may hold. */
  public static final String BYTES = "\0\t\n\r ";

  private Padding() {}

  static boolean startsWith(int first) {
    return BYTES.indexOf(first) >= 0;
  }

  /** Reads to the end. Padding with more after it may stand where data was lost, so that throws. */
  public static void skip(InputStream in) throws IOException {
    byte[] buffer = new byte[8192];
    for (int read; (read = in.read(buffer)) >= 0; ) {
      for (int i = 0; i < read; i++) {
        if (buffer[i] != 0 && !startsWith(buffer[i])) {
          throw new IOException("other bytes follow its end");
        }
      }
    }
  }
}
