package dev.linewise.internal.source;

import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.bytes.Window;
import dev.linewise.internal.bytes.Words;
import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;

/**
 * Gzip, and BGZF: gzip in members of at most 64 KiB whose headers can be told from compressed data,
 * so that it splits. A range is inflated as ordinary gzip, which checks that it is whole members.
 */
final class Gzip implements Codec {
  private static final byte[] MAGIC = {0x1f, (byte) 0x8b, 8, 4};
  private static final byte[] EXTRA_FIELD = {6, 0, 'B', 'C', 2, 0};
  private static final int EXTRA_FIELD_AT = 10;
  private static final int HEADER = 18;
  private static final int LARGEST_MEMBER = 64 << 10;
  private static final int SEARCH_STEP = 16 << 10;

  @Override
  public boolean splits(DataFile file) throws IOException {
    if (nextMember(file, 0, 1) != 0) {
      return false;
    }
    refuseWithoutEndMarker(file);
    return true;
  }

  @Override
  public InputStream open(DataFile file, long from, long to) throws IOException {
    long start = from == 0 ? 0 : nextMember(file, from, to);
    if (from > 0 && start == to) {
      return InputStream.nullInputStream();
    }
    long end = to == file.length() ? to : nextMember(file, to, file.length());
    return Decompressed.of(
        "gzip",
        file.open(start, end),
        in ->
            GzipCompressorInputStream.builder()
                .setInputStream(in)
                .setDecompressConcatenated(true)
                .get());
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

  /** BGZF ends in an empty member, since a file cut between two members is still valid gzip. */
  private static void refuseWithoutEndMarker(DataFile file) throws IOException {
    Window tail = read(file, Math.max(0, file.length() - LARGEST_MEMBER), LARGEST_MEMBER);
    for (int at = firstHeader(tail, 0); at < tail.to; at = firstHeader(tail, at + 1)) {
      long memberSize = Words.prefix(Words.get(tail.bytes, at + HEADER - 2), 2) + 1;
      long dataSize = Words.prefix(Words.get(tail.bytes, tail.to - 4), 4);
      if (at + memberSize == tail.to && dataSize > 0) {
        throw new IOException(
            "the BGZF file is truncated: its end marker is missing; get it again");
      }
    }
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
