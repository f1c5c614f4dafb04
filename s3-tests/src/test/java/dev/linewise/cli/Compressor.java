package dev.linewise.cli;

import com.github.luben.zstd.Zstd;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import net.jpountz.lz4.LZ4FrameOutputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;

/** Compresses as a file's suffix says. */
final class Compressor {
  private static final int BGZF_BLOCK = 60_000;
  private static final int GZIP_HEADER = 10;

  private Compressor() {}

  static byte[] compress(String name, byte[] data) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    switch (name.substring(name.lastIndexOf('.'))) {
      case ".gz" -> write(new GZIPOutputStream(out), data);
      case ".bz2" -> write(new BZip2CompressorOutputStream(out), data);
      case ".zst" -> out.write(Zstd.compress(data, 1));
      case ".lz4" -> write(new LZ4FrameOutputStream(out), data);
      case ".zip" -> {
        ZipOutputStream zip = new ZipOutputStream(out);
        zip.putNextEntry(new ZipEntry("a.csv"));
        write(zip, data);
      }
      case ".bgz" -> {
        for (int from = 0; from < data.length; from += BGZF_BLOCK) {
          out.write(
              bgzfMember(Arrays.copyOfRange(data, from, Math.min(data.length, from + BGZF_BLOCK))));
        }
        out.write(bgzfMember(new byte[0]));
      }
      default -> out.write(data);
    }
    return out.toByteArray();
  }

  private static void write(OutputStream compressor, byte[] data) throws IOException {
    try (compressor) {
      compressor.write(data);
    }
  }

  /** A gzip member with an extra field that gives its size. */
  private static byte[] bgzfMember(byte[] data) throws IOException {
    byte[] gzip = compress(".gz", data);
    ByteBuffer member = ByteBuffer.allocate(gzip.length + 8).order(ByteOrder.LITTLE_ENDIAN);
    member.put(gzip, 0, GZIP_HEADER).put(3, (byte) 4).put(new byte[] {6, 0, 'B', 'C', 2, 0});
    member.putShort((short) (member.capacity() - 1));
    return member.put(gzip, GZIP_HEADER, gzip.length - GZIP_HEADER).array();
  }
}
