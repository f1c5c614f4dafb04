package dev.linewise.internal.io.archive;

import static java.util.Objects.requireNonNull;

import dev.linewise.DataException;
import dev.linewise.internal.bytes.RawText;
import dev.linewise.internal.io.BulkStream;
import dev.linewise.internal.io.DataFile;
import dev.linewise.internal.io.ExactStream;
import dev.linewise.internal.io.archive.Entry.InZip;
import dev.linewise.internal.io.codec.Codecs;
import dev.linewise.internal.io.codec.UnsupportedException;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.zip.CRC32;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;
import org.apache.commons.compress.archivers.zip.UnicodePathExtraField;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.compress.archivers.zip.ZipMethod;
import org.apache.commons.compress.compressors.deflate64.Deflate64CompressorInputStream;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** Zip files. The directory at the end lists the members, and each is then read by itself. */
final class Zip {
  private static final int LOCAL_HEADER = 30;
  private static final int LOCAL_MAGIC = 0x04034b50;
  private static final int END_RECORD = 22;
  private static final int END_MAGIC = 0x06054b50;
  private static final int NAME_LENGTH_AT = 26;
  private static final int BUFFER = 64 << 10;

  /** Stands for the method of a member that is encrypted. */
  private static final int ENCRYPTED = -1;

  /** Office Open XML and OpenDocument files are zip files that hold one of these. */
  private static final List<String> OF_A_DOCUMENT =
      List.of("[Content_Types].xml", "META-INF/manifest.xml");

  private Zip() {}

  static List<Entry> list(DataFile file) throws IOException {
    try (ReadChannel channel = ReadChannel.of(file);
        ZipFile zip = directory(channel)) {
      if (OF_A_DOCUMENT.stream().anyMatch(name -> zip.getEntry(name) != null)) {
        throw new DataException(
            file.name(), 0, "this is a spreadsheet or another office document; save it as CSV");
      }
      List<ZipArchiveEntry> all = Collections.list(zip.getEntriesInPhysicalOrder());
      List<Entry> entries = new ArrayList<>();
      for (int i = 0; i < all.size(); i++) {
        ZipArchiveEntry entry = all.get(i);
        long next = i + 1 < all.size() ? all.get(i + 1).getLocalHeaderOffset() : file.length();
        if (entry.getLocalHeaderOffset() >= next || next > file.length()) {
          throw new IOException("its members overlap");
        }
        int method = entry.getGeneralPurposeBit().usesEncryption() ? ENCRYPTED : entry.getMethod();
        InZip storing = new InZip(method, entry.getCompressedSize(), entry.getCrc());
        String name = name(entry);
        if (!name.endsWith("/") && !entry.isUnixSymlink()) {
          entries.add(
              new Entry(
                  Entry.pathOf(name),
                  entry.getSize(),
                  entry.getLocalHeaderOffset(),
                  next,
                  storing));
        }
      }
      return entries;
    }
  }

  private static ZipFile directory(ReadChannel channel) throws IOException {
    ByteBuffer end = ByteBuffer.allocate(END_RECORD).order(ByteOrder.LITTLE_ENDIAN);
    channel.position(Math.max(0, channel.size() - END_RECORD)).read(end);
    // Zip64 may fill the number of the part with ones.
    if (end.getInt(0) == END_MAGIC && end.getShort(Integer.BYTES) > 0) {
      throw new UnsupportedException(
          "this is the last part of a split zip archive", "unpack it with all its parts first");
    }
    return ZipFile.builder().setSeekableByteChannel(channel).setIgnoreLocalFileHeader(true).get();
  }

  /** The library's own name has one and the same character for all bytes that are not UTF-8. */
  private static String name(ZipArchiveEntry entry) {
    byte[] bytes = entry.getRawName();
    CRC32 crc = new CRC32();
    crc.update(bytes);
    if (entry.getExtraField(UnicodePathExtraField.UPATH_ID) instanceof UnicodePathExtraField utf8
        && utf8.getNameCRC32() == crc.getValue()
        && utf8.getUnicodeName().length > 0) {
      bytes = utf8.getUnicodeName();
    }
    String name = RawText.decode(bytes, 0, bytes.length);
    // The library knows which archivers put backslashes between folders.
    return name.replace('\\', '/').equals(entry.getName()) ? entry.getName() : name;
  }

  /** A range of a member's content, from a stream that starts at its header. */
  static InputStream open(InputStream stored, long length, InZip storing, long from, long to)
      throws IOException {
    InputStream content = stored;
    try {
      ByteBuffer header =
          ByteBuffer.wrap(stored.readNBytes(LOCAL_HEADER)).order(ByteOrder.LITTLE_ENDIAN);
      if (header.limit() < LOCAL_HEADER || header.getInt() != LOCAL_MAGIC) {
        throw damaged(null);
      }
      IOUtils.skipFully(
          stored, (long) header.getChar(NAME_LENGTH_AT) + header.getChar(NAME_LENGTH_AT + 2));
      content =
          new Checked(
              decompress(new ExactStream(stored, storing.compressedSize()), storing),
              length,
              storing.crc());
      IOUtils.skipFully(content, from);
      return to == length ? content : new ExactStream(content, to - from);
    } catch (IOException | RuntimeException e) {
      IOUtils.closeQuietly(content);
      throw e;
    }
  }

  private static InputStream decompress(InputStream in, InZip storing) throws IOException {
    int code = storing.method();
    if (code == ENCRYPTED) {
      throw new UnsupportedException("this member is encrypted", "unpack the archive first");
    }
    ZipMethod method =
        Objects.requireNonNullElse(ZipMethod.getMethodByCode(code), ZipMethod.UNKNOWN);
    return switch (method) {
      case STORED -> in;
      case DEFLATED -> inflate(in, storing.compressedSize());
      case ENHANCED_DEFLATED ->
          new Deflate64CompressorInputStream(new BufferedInputStream(in, BUFFER));
      case BZIP2 -> requireNonNull(Codecs.forName(Codecs.BZIP2)).decompress(in);
      case ZSTD -> requireNonNull(Codecs.forName(".zst")).decompress(in);
      case XZ -> requireNonNull(Codecs.forName(".xz")).decompress(in);
      default ->
          throw new UnsupportedException(
              "this member is compressed by zip method " + code, "unpack the archive first");
    };
  }

  private static InputStream inflate(InputStream compressed, long size) {
    return new InflaterInputStream(
        compressed, new Inflater(true), (int) Math.min(BUFFER, size + 1)) {
      @Override
      public void close() throws IOException {
        inf.end();
        super.close();
      }
    };
  }

  private static IOException damaged(@Nullable Exception cause) {
    String detail =
        cause == null || cause.getMessage() == null ? "" : " (" + cause.getMessage() + ")";
    return new IOException(
        "this member of the zip file is damaged" + detail + "; get the file again", cause);
  }

  /** Holds the content to the length and checksum that the directory gives. */
  private static final class Checked extends BulkStream {
    private final InputStream in;
    private final long expectedCrc;
    private final CRC32 crc = new CRC32();
    private long left;

    Checked(InputStream in, long length, long expectedCrc) {
      this.in = in;
      this.expectedCrc = expectedCrc;
      left = length;
    }

    @Override
    protected int readSome(byte[] target, int offset, int length) throws IOException {
      int read;
      try {
        read = in.read(target, offset, length);
      } catch (UnsupportedException e) {
        throw e;
      } catch (IOException | RuntimeException e) {
        throw damaged(e);
      }
      crc.update(target, offset, Math.max(0, read));
      left -= Math.max(0, read);
      if (left < 0 || (read < 0 && (left > 0 || crc.getValue() != expectedCrc))) {
        throw damaged(null);
      }
      return read;
    }

    @Override
    public void close() throws IOException {
      in.close();
    }
  }
}
