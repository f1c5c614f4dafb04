package dev.linewise.internal.io.codec;

import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.bytes.Window;
import dev.linewise.internal.io.DataFile;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/**
 * Gzip, and BGZF: gzip in members of at most 64 KiB whose headers can be told from compressed data,
 * so that it splits with no pass. A range is inflated as ordinary gzip, which checks that it is
 * whole members.
 */
final class Gzip implements RestartableCodec {
  private static final byte[] MAGIC = {0x1f, (byte) 0x8b, 8, 4};
  private static final byte[] EXTRA_FIELD = {6, 0, 'B', 'C', 2, 0};
  private static final int EXTRA_FIELD_AT = 10;
  private static final int HEADER = 18;

  private static final int SEARCH_STEP = 16 << 10;

  private Gzip() {}

  static Codec codec() {
    return new Gzip();
  }

  @Override
  public InputStream decompress(InputStream compressed) throws IOException {
    return Decompressed.unbuffered(
        "gzip", compressed, in -> new GzipStream(in, Restart.FIRST, null));
  }

  @Override
  public boolean splits(Window head) {
    return firstHeader(head, head.from) == head.from;
  }

  @Override
  public InputStream open(DataFile file, long from, long to) throws IOException {
    long start = from == 0 ? 0 : nextMember(file, from, to);
    if (from > 0 && start == to) {
      return InputStream.nullInputStream();
    }
    long end = to == file.length() ? to : nextMember(file, to, file.length());
    return resume(
        file,
        new Restart(start, new byte[0]),
        end == file.length() ? null : new Restart(end, new byte[0]));
  }

  @Override
  public boolean mayRestart(DataFile file, long look) {
    return true;
  }

  @Override
  public InputStream survey(DataFile file, Restarts found) throws IOException {
    return Decompressed.unbuffered(
        "gzip", file.open(0, file.length()), in -> new GzipSurvey(in, file, found));
  }

  @Override
  public InputStream resume(DataFile file, Restart from, @Nullable Restart to) throws IOException {
    InputStream compressed = file.open(from.cut(), to == null ? file.length() : to.cut());
    return Decompressed.unbuffered("gzip", compressed, in -> new GzipStream(in, from, to));
  }

  /** Where the first BGZF member in {@code [from, to)} starts; {@code to} if none does. */
  private static long nextMember(DataFile file, long from, long to) throws IOException {
    for (long step = from; step < to; step += SEARCH_STEP) {
      int starts = (int) Math.min(SEARCH_STEP, to - step);
      int found = firstHeader(read(file, step, starts + HEADER), 0);
      if (found < starts) {
        return step + found;
      }
    }
    return to;
  }

  private static int firstHeader(Window window, int from) {
    for (int at = from; at + HEADER <= window.to; at++) {
      at = Bytes.indexOf(window.bytes, at, window.to, MAGIC);
      if (at + HEADER <= window.to
          && Bytes.startsWith(window.bytes, at + EXTRA_FIELD_AT, window.to, EXTRA_FIELD)) {
        return at;
      }
    }
    return Integer.MAX_VALUE;
  }

  private static Window read(DataFile file, long from, int length) throws IOException {
    Window window = new Window(0);
    try (InputStream in = file.open(from, Math.min(file.length(), from + length))) {
      window.fill(in, length);
    }
    return window;
  }
}
