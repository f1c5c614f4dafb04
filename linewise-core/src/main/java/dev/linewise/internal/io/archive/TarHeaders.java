package dev.linewise.internal.io.archive;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.linewise.internal.bytes.RawText;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.apache.commons.compress.archivers.zip.ZipEncoding;
import org.apache.commons.compress.archivers.zip.ZipEncodingHelper;
import org.jspecify.annotations.Nullable;

/**
 * Goes from header to header of a tar file. The library parses each one, but its own walk loses the
 * bytes of names that are not UTF-8, and its place after a folder of {@code tar -g}.
 */
final class TarHeaders {
  static final int RECORD = 512;

  /** Keeps every byte of a name. */
  private static final ZipEncoding BYTES = ZipEncodingHelper.getZipEncoding(ISO_8859_1);

  private static final int LONGEST_EXTENSION = 1 << 28;

  /**
   * A member's header, with what the headers before it add.
   *
   * @param keys the pax records that hold for it, with a character for each byte
   * @param from where its data starts
   */
  record Header(TarArchiveEntry entry, Map<String, String> keys, long from) {
    String path() {
      return pathOf(name());
    }

    String linkPath() {
      return pathOf(keys.getOrDefault("linkpath", entry.getLinkName()));
    }

    /** Links, devices, folders and pipes have no data, whatever size they state. */
    long size() {
      String size = keys.get("size");
      return isType("123456") ? 0 : size == null ? entry.getSize() : Long.parseLong(size);
    }

    /** GNU adds listings of folders, lists of renamings and labels, which are no files either. */
    boolean isFile() {
      return !isType("123456DNV") && !name().endsWith("/");
    }

    boolean isSparse() {
      return entry.isSparse()
          || "sparse".equals(keys.get("SCHILY.filetype"))
          || keys.keySet().stream().anyMatch(key -> key.startsWith("GNU.sparse."));
    }

    /** Whether the volume starts with the rest of a member from the volume before. */
    boolean continues() {
      return entry.getLinkFlag() == TarConstants.LF_MULTIVOLUME
          || keys.containsKey("GNU.volume.offset");
    }

    private String name() {
      return keys.getOrDefault("GNU.sparse.name", keys.getOrDefault("path", entry.getName()));
    }

    private boolean isType(String flags) {
      return flags.indexOf(entry.getLinkFlag()) >= 0;
    }

    private static String pathOf(String bytes) {
      return Entry.pathOf(RawText.decode(bytes.getBytes(ISO_8859_1), 0, bytes.length()));
    }
  }

  private final ReadChannel channel;
  private final Map<String, String> globalKeys = new HashMap<>();
  private long next;

  TarHeaders(ReadChannel channel) {
    this.channel = channel;
  }

  /** Null at the record of zeros that ends the archive. */
  @Nullable Header next() throws IOException {
    Map<String, String> keys = new HashMap<>(globalKeys);
    while (true) {
      channel.position(next);
      byte[] record = read(RECORD);
      if (Arrays.equals(record, new byte[RECORD])) {
        return null;
      }
      TarArchiveEntry entry = new TarArchiveEntry(record, BYTES, true);
      if (!entry.isCheckSumOK()) {
        throw new IOException("a header's checksum is wrong");
      }
      long from = next + RECORD;
      if (entry.isGNULongNameEntry() || entry.isGNULongLinkEntry()) {
        keys.put(entry.isGNULongNameEntry() ? "path" : "linkpath", text(entry).split("\0", 2)[0]);
      } else if (entry.isGlobalPaxHeader()) {
        addRecords(text(entry), globalKeys);
        keys.putAll(globalKeys);
      } else if (entry.isPaxHeader()) {
        addRecords(text(entry), keys);
      } else {
        Header header = new Header(entry, keys, from);
        passData(from, header.size());
        return header;
      }
      passData(from, entry.getSize());
    }
  }

  private void passData(long from, long size) throws IOException {
    next = from + (size + RECORD - 1) / RECORD * RECORD;
    if (size < 0 || next < from) {
      throw new IOException("a member's size is wrong");
    }
  }

  /** Each is written as {@code LENGTH KEY=VALUE} and an LF. An empty value takes a key back. */
  private static void addRecords(String text, Map<String, String> keys) throws IOException {
    for (int at = 0; at < text.length() && text.charAt(at) > ' '; ) {
      int space = text.indexOf(' ', at);
      int equals = text.indexOf('=', space);
      int end = space < 0 ? 0 : at + Integer.parseInt(text, at, space, 10);
      if (equals < 0 || equals >= end || !text.startsWith("\n", end - 1)) {
        throw new IOException("a pax header is malformed");
      }
      String value = text.substring(equals + 1, end - 1);
      keys.compute(text.substring(space + 1, equals), (key, old) -> value.isEmpty() ? null : value);
      at = end;
    }
  }

  private String text(TarArchiveEntry extension) throws IOException {
    if (extension.getSize() > LONGEST_EXTENSION) {
      throw new IOException("a header is too long");
    }
    return new String(read((int) extension.getSize()), ISO_8859_1);
  }

  private byte[] read(int size) throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate(size);
    channel.read(bytes);
    if (bytes.hasRemaining()) {
      throw new EOFException("its end marker is missing");
    }
    return bytes.array();
  }
}
