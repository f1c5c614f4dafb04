package dev.linewise.internal.source;

import java.io.IOException;
import java.io.InputStream;

/**
 * The zeros that tapes, block devices and some uploads put after a compressed file or an archive.
 */
public final class Padding {
  private Padding() {}

  /** Reads to the end. Zeros with more after them may stand where data was lost, so that throws. */
  public static void skip(InputStream in) throws IOException {
    byte[] buffer = new byte[8192];
    for (int read; (read = in.read(buffer)) >= 0; ) {
      for (int i = 0; i < read; i++) {
        if (buffer[i] != 0) {
          throw new IOException("other bytes follow its end");
        }
      }
    }
  }
}
