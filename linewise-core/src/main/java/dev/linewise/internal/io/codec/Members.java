package dev.linewise.internal.io.codec;

import dev.linewise.internal.io.BulkStream;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** The data of compressed members that stand one after another, and may end in {@link Padding}. */
final class Members extends BulkStream {
  private final InputStream in;
  private final Decompressed.Decompressor member;
  private @Nullable InputStream current;

  /** The stream must support marks, and a member's decompressor must not read past its end. */
  Members(InputStream in, Decompressed.Decompressor member) throws IOException {
    this.in = in;
    this.member = member;
    current = member.around(in);
  }

  @Override
  protected int readSome(byte[] target, int offset, int length) throws IOException {
    while (current != null) {
      int read = current.read(target, offset, length);
      if (read >= 0) {
        return read;
      }
      in.mark(1);
      int first = in.read();
      if (first < 0 || Padding.startsWith(first)) {
        Padding.skip(in);
        current = null;
      } else {
        in.reset();
        current = member.around(in);
      }
    }
    return -1;
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
