package dev.linewise.kit;

import com.github.luben.zstd.ZstdOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorOutputStream;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorOutputStream.BlockSize;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorOutputStream.Parameters;
import org.tukaani.xz.LZMA2Options;
import org.tukaani.xz.XZOutputStream;

/** Writes samples compressed. */
public enum Compression {
  GZIP(".gz"),
  BGZF(".bgz"),
  ZSTD(".zst"),
  BZIP2(".bz2"),
  XZ(".xz"),
  LZ4(".lz4");

  private static final int GZIP_HEADER = 10;
  private static final String BGZF_HEADER = "1f8b08040000000000ff060042430200";

  private final String suffix;

  Compression(String suffix) {
    this.suffix = suffix;
  }

  /** The sample in members of this many bytes of data each. */
  public Sample of(Sample plain, int memberSize) {
    byte[] data = plain.content();
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    for (int at = 0; at < data.length; at += memberSize) {
      file.writeBytes(member(Arrays.copyOfRange(data, at, Math.min(data.length, at + memberSize))));
    }
    if (this == BGZF || data.length == 0) {
      file.writeBytes(member(new byte[0]));
    }
    return new Sample(plain.file() + suffix, file.toByteArray(), plain.options(), plain.fields());
  }

  private byte[] member(byte[] data) {
    ByteArrayOutputStream member = new ByteArrayOutputStream();
    try (OutputStream out = compressor(member)) {
      out.write(data);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return this == BGZF ? withBgzfHeader(member.toByteArray()) : member.toByteArray();
  }

  private OutputStream compressor(OutputStream out) throws IOException {
    return switch (this) {
      case GZIP, BGZF -> new GZIPOutputStream(out);
      case ZSTD -> new ZstdOutputStream(out, 1).setChecksum(true);
      case XZ -> new XZOutputStream(out, new LZMA2Options(0));
      case LZ4 -> new FramedLZ4CompressorOutputStream(out, new Parameters(BlockSize.K64));
      case BZIP2 -> new BZip2CompressorOutputStream(out, 1);
    };
  }

  private static byte[] withBgzfHeader(byte[] gzip) {
    ByteArrayOutputStream member = new ByteArrayOutputStream();
    member.writeBytes(HexFormat.of().parseHex(BGZF_HEADER));
    int lastByte = member.size() + 2 + gzip.length - GZIP_HEADER - 1;
    member.write(lastByte);
    member.write(lastByte >> 8);
    member.write(gzip, GZIP_HEADER, gzip.length - GZIP_HEADER);
    return member.toByteArray();
  }
}
