package dev.linewise.internal.source;

import com.github.luben.zstd.RecyclingBufferPool;
import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import java.io.IOException;
import java.io.InputStream;
import java.util.HexFormat;
import java.util.Locale;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.jspecify.annotations.Nullable;

/** The codecs that need no engine. Each reads on through all the members of a file. */
public final class Codecs {
  private Codecs() {}

  /** The codec that a file's suffix names; null if it names none. */
  public static @Nullable Codec forName(String fileName) {
    int dot = fileName.lastIndexOf('.');
    return switch (fileName.substring(Math.max(0, dot)).toLowerCase(Locale.ROOT)) {
      case ".gz", ".bgz" -> new Gzip();
      case ".zst" -> new Zstd();
      case ".bz2" -> new Bzip2();
      default -> null;
    };
  }

  /** Throws if data that should be text starts as compressed data does. */
  public static void refuseCompressed(byte[] head) throws IOException {
    String hex = HexFormat.of().formatHex(head, 0, Math.min(10, head.length));
    String advice = null;
    if (hex.startsWith("1f8b08")) {
      advice = "gzip data; end its name in .gz, or decompress it first";
    } else if (hex.startsWith("28b52ffd")) {
      advice = "zstd data; end its name in .zst, or decompress it first";
    } else if (hex.startsWith("425a68") && hex.endsWith("314159265359")) {
      advice = "bzip2 data; end its name in .bz2, or decompress it first";
    } else if (hex.startsWith("504b0304") || hex.startsWith("fd377a585a00")) {
      advice = "a zip or xz archive; unpack it first, or save a spreadsheet as CSV";
    }
    if (advice != null) {
      throw new IOException("this is not text but " + advice);
    }
  }

  private static final class Zstd implements Codec {
    @Override
    public InputStream open(DataFile file, long from, long to) throws IOException {
      return Decompressed.of(
          "zstd",
          file.open(from, to),
          in -> new ZstdInputStreamNoFinalizer(in, RecyclingBufferPool.INSTANCE));
    }
  }

  /** Splitting bzip2 takes Hadoop's codec. */
  private static final class Bzip2 implements Codec {
    @Override
    public InputStream open(DataFile file, long from, long to) throws IOException {
      return Decompressed.of(
          "bzip2", file.open(from, to), in -> new BZip2CompressorInputStream(in, true));
    }
  }
}
