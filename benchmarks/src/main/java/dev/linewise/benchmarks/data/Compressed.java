package dev.linewise.benchmarks.data;

import com.github.luben.zstd.ZstdOutputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;

/** A shape compressed at the codec's default level. Its size is that of the text inside. */
public record Compressed(Shape shape, Codec codec) implements Dataset {
  private static final int GZIP_HEADER_LENGTH = 10;
  private static final int BGZF_BLOCK = 0xff00;

  /** A gzip header with one extra field, "BC", up to the two bytes that hold the block's size. */
  private static final byte[] BGZF_HEADER =
      HexFormat.of().parseHex("1f8b08040000000000ff060042430200");

  /** A kind of compression. */
  public enum Codec {
    GZIP(".gz"),
    BGZF(".bgz"),
    BZIP2(".bz2"),
    ZSTD(".zst");

    private final String suffix;

    Codec(String suffix) {
      this.suffix = suffix;
    }
  }

  @Override
  public String fileName(String size) {
    return shape.fileName(size) + codec.suffix;
  }

  @Override
  public void write(Path target, long bytes, DataFolder folder) throws IOException {
    try (InputStream in = Files.newInputStream(folder.get(shape, bytes));
        OutputStream out = new BufferedOutputStream(Files.newOutputStream(target))) {
      switch (codec) {
        case GZIP -> copy(in, new GZIPOutputStream(out));
        case BGZF -> writeBgzf(in, out);
        case BZIP2 -> copy(in, new BZip2CompressorOutputStream(out));
        case ZSTD -> copy(in, new ZstdOutputStream(out).setChecksum(true));
      }
    }
  }

  private static void copy(InputStream in, OutputStream compressor) throws IOException {
    try (compressor) {
      in.transferTo(compressor);
    }
  }

  /** Writes a gzip member per block, and the empty one that marks the end. */
  private static void writeBgzf(InputStream in, OutputStream out) throws IOException {
    byte[] block;
    do {
      block = in.readNBytes(BGZF_BLOCK);
      ByteArrayOutputStream member = new ByteArrayOutputStream();
      try (OutputStream gzip = new GZIPOutputStream(member)) {
        gzip.write(block);
      }
      int body = member.size() - GZIP_HEADER_LENGTH;
      int size = BGZF_HEADER.length + Short.BYTES + body;
      ByteBuffer framed = ByteBuffer.allocate(size).order(ByteOrder.LITTLE_ENDIAN);
      framed.put(BGZF_HEADER).putShort((short) (size - 1));
      out.write(framed.put(member.toByteArray(), GZIP_HEADER_LENGTH, body).array());
    } while (block.length > 0);
  }
}
